--!strict
-- In fury, ordinary hits build momentum too.

local momentum = require("scripts/momentum")

on.hit(function(event)
    if event.amount > 0 and chance(tables.drill.fury_gain) then
        momentum.gain(event.self, 1)
    end
end)
