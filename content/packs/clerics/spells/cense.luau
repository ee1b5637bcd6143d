--!strict

local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return if #cast.caster:enemies() == 0 then "Nothing here means you any harm." else nil
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act(
        "{Actor} {swing|swings} {your|their} rushlight, and {fumigate|fumigates} the premises.",
        { style = "magic" }
    )
    prayer.scorchEnemies(cleric, prayer.strength(cleric, tune), "The smoke gets into {actor}.")
end)
