--!strict

local court = require("scripts/gevurah/court")
local kit = require("scripts/kit")

on.prepare(function(cast)
    return court.why_out_of_reach(cast.target)
end)

on.cast(function(cast)
    local wounds = 1 - cast.target:figure("hp") / cast.target:figure("max_hp")
    local percent = kit.scale(cast.caster, "verdict_lore", tune.percent)
    court.punish(cast.caster, cast.target, percent * (1 + wounds * tune.more_at_death / 100), "normal")
end)
