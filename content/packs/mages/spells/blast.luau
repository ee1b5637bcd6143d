--!strict

on.cast(function(cast)
    cast.caster:act("{Actor} {clap|claps} once, and the air slams outward.", { style = "magic" })
    for _, target in cast.targets do
        -- A fireshield may have killed the caster.
        if not cast.caster:is_alive() then
            break
        end
        target:act("The blast hurls {actor} back.", { style = "magic" })
        target:harm(tune.base + random(tune.spread), { by = cast.caster, resist = "wis", element = "force" })
    end
end)
