--!strict

local kit = require("scripts/kit")

on.prepare(function(cast)
    for _, enemy in cast.caster:enemies() do
        if not enemy:has_effect("cowed") then
            return nil
        end
    end
    return "There is no enemy here left to frighten."
end)

on.cast(function(cast)
    local power = kit.scale(cast.caster, "ember_lore", tune.percent)
    for _, enemy in cast.caster:enemies() do
        enemy:give_effect("cowed", { seconds = tune.seconds, power = power })
    end
end)
