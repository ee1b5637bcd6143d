--!strict
-- An eyebright sleeps for as long as the blinds are down.

local climate = require("scripts/climate")

on.heartbeat(function(event)
    local plant = event.self
    if climate.of(plant:room()) ~= "shade" then
        plant:remove_effect("closed")
    elseif not plant:has_effect("closed") then
        plant:give_effect("closed")
    end
end)
