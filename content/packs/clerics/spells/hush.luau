--!strict

on.prepare(function(cast)
    return if cast.target:kind() == "player" or cast.target:owner()
        then "Only Matron may do that to people, or to their followers."
        else nil
end)

on.cast(function(cast)
    local cleric, foe = cast.caster, cast.target
    cleric:act(
        "{Actor} {put|puts} a finger to {your|their} lips, and {look|looks} at {target}.",
        { target = foe, style = "magic" }
    )
    cleric:engage(foe)
    foe:give_effect("base:held", { seconds = tune.seconds })
    if foe:has_effect("base:held") then
        foe:act("{Actor} stops, ashamed of the noise.", { style = "magic" })
    else
        foe:act("{Actor} will not be hushed.")
    end
end)
