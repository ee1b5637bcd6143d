--!strict

local friends = require("scripts/friends")
local mending = require("scripts/mending")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text, friends.isHurt, "There is no wound there to heal.")
end)

on.cast(function(cast)
    local patient = friends.meant(cast.caster, cast.text, friends.isHurt)[1]
    cast.caster:act(
        "{Actor} {lay|lays} a warm hand where it hurts, and {target's} wounds think better of it.",
        { target = patient, style = "magic" }
    )
    mending.tend(cast.caster, { patient }, prayer.strength(cast.caster, tune))
end)
