--!strict

local friends = require("scripts/friends")
local prayer = require("scripts/prayer")

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act(
        "{Actor} {shake|shakes} out a sheet of light, and {tuck|tucks} everybody in.",
        { style = "magic" }
    )
    for _, friend in friends.here(cleric) do
        prayer.bestow(cleric, friend, "ward", prayer.strength(cleric, tune), tune.seconds)
    end
end)
