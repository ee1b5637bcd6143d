--!strict

local friends = require("scripts/friends")
local mending = require("scripts/mending")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return friends.objection(cast.caster, "", friends.isHurt, "Nobody of your group here is hurt.")
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act(
        "{Actor} {chant|chants} the Office of Three in the Morning, which has only the one note.",
        { style = "magic" }
    )
    mending.tend(cleric, friends.here(cleric, friends.isHurt), prayer.strength(cleric, tune))
end)
