--!strict

local kit = require("scripts/kit")

on.harmed(function(event)
    if event.by and event.blow and not event.ranged then
        event.by:harm(
            kit.power(event.self, kit.scale(event.self, "bristles", tune.percent)),
            { by = event.self, resist = "siege", returned = true }
        )
    end
end)
