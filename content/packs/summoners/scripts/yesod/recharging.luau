--!strict
-- The effect's giver is the one who is drained.

local kit = require("scripts/kit")

on.tick(function(event)
    local spark = event.self
    local _, victim = spark:effect_power("recharging")
    if victim and victim:room() == spark:room() and spark:has_effect("channelling") then
        spark:heal(0, tune.sp)
        victim:harm(
            kit.power(spark, kit.scale(spark, "spark_lore", tune.percent)),
            { by = spark, resist = "magic" }
        )
    else
        spark:remove_effect("recharging")
    end
end)

on.finish(function(event)
    event.self:remove_effect("channelling")
end)
