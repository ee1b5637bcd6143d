--!strict

local court = require("scripts/gevurah/court")
local kit = require("scripts/kit")

on.prepare(function(cast)
    local is_hurt = cast.caster:figure("hp") < cast.caster:figure("max_hp")
    return if is_hurt then nil else "The arbiter is unhurt, so nothing is owed."
end)

on.cast(function(cast)
    local arbiter = cast.caster
    local taken = court.punish(arbiter, cast.target, kit.scale(arbiter, "amends_lore", tune.percent), "magic")
    if arbiter:is_alive() then
        arbiter:heal(math.round(taken * tune.mends / 100))
    end
end)
