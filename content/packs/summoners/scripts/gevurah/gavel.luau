--!strict

local court = require("scripts/gevurah/court")
local kit = require("scripts/kit")

on.prepare(function(cast)
    return court.why_out_of_reach(cast.target)
end)

on.cast(function(cast)
    local arbiter = cast.caster
    local percent = kit.scale(arbiter, "gavel_lore", tune.percent)
    arbiter:give_effect("gavel_in_hand", { seconds = kit.scale(arbiter, "gavel_lore", tune.seconds) })
    for _, victim in kit.victims(arbiter, nil, cast.target) do
        if arbiter:is_alive() and victim:is_alive() and not victim:is_flying() then
            local share = if victim == cast.target then 1 else tune.splash / 100
            court.punish(arbiter, victim, percent * share, "siege")
        end
    end
end)
