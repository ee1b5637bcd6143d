--!strict

on.cast(function(cast)
    cast.caster:act("{Actor} {lob|lobs} a seed of fire, and it blooms.", { style = "magic" })
    for _, target in cast.targets do
        -- A fireshield may have killed the caster.
        if not cast.caster:is_alive() then
            break
        end
        target:act("The fireball rolls over {actor}.", { style = "magic" })
        target:harm(tune.base + random(tune.spread), { by = cast.caster, resist = "wis", element = "fire" })
    end
end)
