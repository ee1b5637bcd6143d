--!strict
-- A foe has reached the lamp.

local night = require("scripts/night")

on.start(function(event)
    local lamp = night.lamp(event.self:room())
    if lamp then
        -- Losing the last wick moves everyone, which should not happen in the middle of an attack.
        night.of(lamp).wicksOwed += 1
    end
end)
