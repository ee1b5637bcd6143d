--!strict

local kit = require("scripts/kit")

on.die(function(event)
    local fallen = event.self
    local _, engine = fallen:effect_power("kindled")
    if not engine or not engine:is_alive() then
        return
    end
    fallen:act("{Actor} {go|goes} up in a ball of white fire.", { style = "magic" })
    local damage = kit.power(engine, kit.scale(engine, "kindling_lore", tune.percent))
    for _, enemy in engine:enemies(fallen:room()) do
        if enemy ~= fallen and enemy:is_alive() then
            enemy:harm(damage, { by = engine, resist = "magic", element = "fire" })
        end
    end
end)
