--!strict

local journeys = require("scripts/journeys")

on.prepare(function(cast)
    if #cast.caster:foes() > 0 then
        return "You cannot think of home with this going on. Finish it, or 'flee'."
    end
    return journeys.objection(cast.caster, game.room("hall"))
end)

on.cast(function(cast)
    local origin = cast.caster:room():id()
    if
        journeys.go(
            cast.caster,
            game.room("hall"),
            "Somebody has left a light on for you. You go towards it."
        )
    then
        cast.caster:set("called_from", origin)
    end
end)
