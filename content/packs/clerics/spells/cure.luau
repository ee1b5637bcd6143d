--!strict

local ailments = require("scripts/ailments")
local friends = require("scripts/friends")
local grace = require("scripts/grace")

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text, ailments.afflict, "You find nothing there to cure.")
end)

on.cast(function(cast)
    local patient = friends.meant(cast.caster, cast.text, ailments.afflict)[1]
    cast.caster:act(
        "{Actor} {tell|tells} {target's} ailments that visiting hours are over.",
        { target = patient, style = "magic" }
    )
    ailments.lift(patient)
    grace.earn(cast.caster)
end)
