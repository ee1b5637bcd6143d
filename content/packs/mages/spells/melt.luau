--!strict

on.prepare(function(cast)
    return if cast.target:weapon() then nil else "Your target wields nothing to melt."
end)

on.cast(function(cast)
    local caster, target = cast.caster, cast.target
    local weapon = target:weapon()
    if not weapon then
        return
    end
    caster:act(
        "{Actor} {breathe|breathes} on the air, and {target's} weapon begins to glow.",
        { target = target, style = "magic" }
    )
    if random(caster:level()) + 1 > (weapon:weapon_class() or 0) and not weapon:is_bound() then
        target:act("{Item} runs through {actor's} fingers like wax.", { item = weapon, style = "magic" })
        weapon:destroy()
    else
        target:act("{Item} cools again, unharmed.", { item = weapon })
    end
    target:engage(caster)
end)
