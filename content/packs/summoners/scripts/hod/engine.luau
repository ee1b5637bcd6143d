--!strict
-- Kindling: each shot heats its victim further, and burns by that heat.

local kit = require("scripts/kit")

on.hit(function(event)
    local engine, victim = event.self, event.who
    if victim:is_alive() and kit.wears(engine, "kindling_talisman") then
        local heat = math.min(tune.most_heat, (victim:effect_power("kindled") or 0) + 1)
        victim:give_effect("kindled", { power = heat, by = engine })
        victim:harm(
            kit.power(engine, heat * kit.scale(engine, "kindling_lore", tune.percent)),
            { by = engine, resist = "magic", element = "fire" }
        )
    end
end)
