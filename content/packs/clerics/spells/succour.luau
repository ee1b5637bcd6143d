--!strict

local friends = require("scripts/friends")
local grace = require("scripts/grace")
local mending = require("scripts/mending")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return grace.objection(cast.caster, tune.grace)
        or friends.objection(cast.caster, cast.text, friends.isHurt, "There is no wound there to heal.")
end)

on.cast(function(cast)
    local cleric = cast.caster
    local patient = friends.meant(cleric, cast.text, friends.isHurt)[1]
    cleric:act(
        "{Actor} {tip|tips} {your|their} rushlight over {target}, and what was put by for a bad night pours out.",
        { target = patient, style = "magic" }
    )
    grace.spend(cleric, tune.grace)
    mending.mend(cleric, patient, prayer.strength(cleric, tune))
end)
