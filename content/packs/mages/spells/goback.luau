--!strict

local journeys = require("scripts/journeys")

on.prepare(function(cast)
    return journeys.objection(
        cast.caster,
        journeys.marked(cast.caster, "goback"),
        "You have nowhere to go back to. Cast 'goguild' first."
    )
end)

on.cast(function(cast)
    local to = journeys.marked(cast.caster, "goback")
    if to then
        journeys.go(cast.caster, to, "Your robe remembers the way back.")
    end
end)
