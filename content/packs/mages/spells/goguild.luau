--!strict

local journeys = require("scripts/journeys")

on.prepare(function(cast)
    return journeys.objection(cast.caster, game.room("hall"), "")
end)

on.cast(function(cast)
    local origin = cast.caster:room():id()
    if journeys.go(cast.caster, game.room("hall"), "Your robe tugs you homeward.") then
        cast.caster:set("goback", origin)
    end
end)
