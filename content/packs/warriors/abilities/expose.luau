--!strict

on.cast(function(cast)
    local warrior, foe = cast.caster, cast.target
    warrior:act(
        "{Actor} {hook|hooks} {target's} guard aside, and {leave|leaves} a gap just the size of a spell.",
        { target = foe, style = "good" }
    )
    foe:give_effect("exposed", { by = warrior, power = tune.percent, seconds = tune.seconds })
    warrior:engage(foe)
end)
