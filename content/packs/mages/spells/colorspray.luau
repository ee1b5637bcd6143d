--!strict

on.cast(function(cast)
    local caster, target = cast.caster, cast.target
    caster:act(
        "{Actor} {fling|flings} a blinding spray of colours at {target}.",
        { target = target, style = "magic" }
    )
    local damage = random(caster:figure("wis")) + random(caster:figure("int")) + tune.base
    target:harm(damage, { by = caster, resist = "wis", element = "light" })
    if target:is_alive() and chance(tune.hold_chance) and target:can_have("held") then
        target:act("{Actor} {are|is} dazzled.", { style = "magic" })
        target:give_effect("held", { seconds = tune.hold_seconds })
    end
end)
