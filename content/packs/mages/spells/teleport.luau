--!strict

local journeys = require("scripts/journeys")

on.prepare(function(cast)
    return journeys.objection(
        cast.caster,
        journeys.marked(cast.caster, "teleport"),
        "You have no place in mind. Cast 'memorize' somewhere first."
    )
end)

on.cast(function(cast)
    local to = journeys.marked(cast.caster, "teleport")
    if to then
        journeys.go(cast.caster, to, "You think of the place, and it is so.")
    end
end)
