--!strict
-- The same order brings it up again.

on.cast(function(cast)
    local digger = cast.caster
    if digger:remove_effect(tune.effect) then
        digger:tally("are|is above ground again")
        return
    end
    digger:give_effect(tune.effect)
    digger:tally("are|is underground")
    for _, foe in digger:foes() do
        digger:make_peace(foe)
    end
end)
