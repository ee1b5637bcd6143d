--!strict

on.cast(function(cast)
    local caster, target = cast.caster, cast.target
    caster:act("{Actor} {show|shows} {target} something dreadful.", { target = target, style = "magic" })
    -- One chance in the difference of levels. With no difference, random gives 0.
    if random(target:level() - caster:level()) > 0 then
        target:act("{Actor} {are|is} more angry than afraid.")
    elseif target:flee() then
        return
    else
        target:act("{Actor} {have|has} nowhere to run.")
    end
    target:attack(caster)
end)
