--!strict

on.cast(function(cast)
    local caster, target = cast.caster, cast.target
    caster:act("{Actor} {hum|hums} a low, slow tune to {target}.", { target = target, style = "magic" })
    if not chance(caster:level() - target:level() + tune.even_chance) then
        target:act("{Actor} {are|is} not soothed.")
        return
    end
    target:make_peace(caster)
    if target:kind() == "monster" then
        target:spare(caster)
    end
    target:act(
        "{Actor} {grow|grows} calm, and {lose|loses} all quarrel with {target}.",
        { target = caster, style = "magic" }
    )
end)
