--!strict

local ailments = require("scripts/ailments")
local friends = require("scripts/friends")
local grace = require("scripts/grace")
local mending = require("scripts/mending")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return grace.objection(cast.caster, tune.grace)
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act(
        "{Actor} {draw|draws} back a curtain that nobody had noticed. It is morning, and the worst is over.",
        { style = "magic" }
    )
    grace.spend(cleric, tune.grace)
    for _, friend in friends.here(cleric) do
        ailments.lift(friend)
        mending.mend(cleric, friend, friend:figure("max_hp"))
    end
    prayer.scorchEnemies(cleric, prayer.strength(cleric, tune), "The daylight does {actor} no good at all.")
end)
