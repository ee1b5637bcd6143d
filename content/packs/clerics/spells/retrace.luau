--!strict

local journeys = require("scripts/journeys")

local function lastCall(cleric: Thing): Thing?
    local id = cleric:get("called_from")
    return if type(id) == "string" then game.room(id) else nil
end

on.prepare(function(cast)
    local to = lastCall(cast.caster)
    if not to then
        return "You have no steps to retrace. Pray 'homeward' first."
    elseif #cast.caster:foes() > 0 then
        return "You are wanted here. Finish it, or 'flee'."
    end
    return journeys.objection(cast.caster, to)
end)

on.cast(function(cast)
    local to = lastCall(cast.caster)
    if
        to and journeys.go(cast.caster, to, "You follow your own drips of tallow back the way that you came.")
    then
        cast.caster:set("called_from", nil)
    end
end)
