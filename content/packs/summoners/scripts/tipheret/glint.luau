--!strict

local kit = require("scripts/kit")

local function unlit_enemy(tower: Thing): Thing?
    for _, enemy in tower:enemies() do
        if not enemy:has_effect("glinting") then
            return enemy
        end
    end
    return nil
end

on.prepare(function(cast)
    return if unlit_enemy(cast.caster) then nil else "Every enemy here glints already."
end)

on.cast(function(cast)
    local enemy, power = unlit_enemy(cast.caster), math.floor(kit.scale(cast.caster, "lure_lore", tune.ac))
    if enemy then
        enemy:give_effect("glinting", { seconds = tune.seconds, power = power })
    end
end)
