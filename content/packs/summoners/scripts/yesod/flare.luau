--!strict

local kit = require("scripts/kit")

on.cast(function(cast)
    local damage = kit.power(cast.caster, kit.scale(cast.caster, "wagon_lore", tune.percent))
    cast.caster:give_effect("flaring", { seconds = tune.seconds, power = damage })
end)
