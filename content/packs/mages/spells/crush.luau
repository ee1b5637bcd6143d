--!strict

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {close|closes} one hand, and a vast unseen fist closes on {target}.",
        { target = cast.target, style = "magic" }
    )
    cast.target:harm(tune.base + random(tune.spread), { by = cast.caster, resist = "wis", element = "force" })
end)
