--!strict

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {point|points}, and a white missile streaks into {target}.",
        { target = cast.target, style = "magic" }
    )
    cast.target:harm(tune.base + random(tune.spread), { by = cast.caster, resist = "wis", element = "force" })
end)
