--!strict

local ailments = require("scripts/ailments")
local friends = require("scripts/friends")
local grace = require("scripts/grace")
local terms = require("scripts/terms")

on.prepare(function(cast)
    return terms.objection(cast.caster, tune)
        or friends.objection(cast.caster, cast.text, ailments.afflict, "You find nothing there to cure.")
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
