--!strict

local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return if cast.caster:has_effect("vigil") then "You are keeping one already." else nil
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act(
        "{Actor} {settle|settles} to a vigil, like one who has brought sandwiches.",
        { style = "magic" }
    )
    cleric:give_effect("vigil", { seconds = tune.seconds, power = prayer.strength(cleric, tune) })
end)
