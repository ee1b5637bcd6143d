--!strict

local kit = require("scripts/kit")

on.hit(function(event)
    local asp, victim = event.self, event.who
    if not victim:is_alive() then
        return
    end
    local dose = asp:figure("wc") * kit.scale(asp, "asp_lore", tune.dose)
    local had = victim:effect_power("asp_venom") or 0
    local power = math.max(had, math.round(math.min(had + dose, dose * tune.most_doses)))
    victim:give_effect("asp_venom", { seconds = tune.seconds, power = power, by = asp })
    if not victim:has_effect("slowed") then
        victim:give_effect("slowed", { seconds = tune.seconds, power = tune.slows })
    end
end)
