--!strict

on.prepare(function(cast)
    return if cast.target:weapon() then nil else "There must be a weapon in hand to whet."
end)

on.cast(function(cast)
    local warrior, owner = cast.caster, cast.target
    warrior:act(
        "{Actor} {go|goes} over {item} with a stone and a rag until it stops being a disgrace.",
        { item = owner:weapon() }
    )
    local wc = tune.base + warrior:level() // tune.levels_a_point
    owner:give_effect("whetted", { power = wc, seconds = tune.seconds })
end)
