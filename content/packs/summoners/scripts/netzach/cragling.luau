--!strict

local kit = require("scripts/kit")

on.before_harm(function(event)
    if not event.blow or event.ranged then
        return nil
    end
    local stops = math.round(kit.scale(event.self, "crag_lore", tune.stops))
    local least = math.round(kit.scale(event.self, "crag_lore", tune.least))
    return math.max(event.amount - stops, math.min(event.amount, least))
end)
