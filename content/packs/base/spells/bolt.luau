--!strict

on.cast(function(cast)
    cast.caster:act(tune.text, { target = cast.target, style = "magic" })
    cast.target:harm(random(tune.spread), { by = cast.caster, resist = "wis" })
end)
