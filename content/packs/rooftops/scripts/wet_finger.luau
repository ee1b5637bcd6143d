--!strict
-- Anyone on the roofs can ask where the wind is.

local wind = require("scripts/wind")

on.verb("wind", function(event)
    if not wind.reaches(event.who) then
        return false
    end
    event.who:tell(`You wet a finger. {wind.report()}`)
    return true
end)
