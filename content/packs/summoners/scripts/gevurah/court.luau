--!strict
-- What the arbiter's moves share.

local kit = require("scripts/kit")

local court = {}

function court.why_out_of_reach(victim: Thing): string?
    return if victim:is_flying() then "That one is in the air, and must be fettered first." else nil
end

function court.edict_power(arbiter: Thing): number
    return math.round(kit.scale(arbiter, "edict_lore", tables.gevurah.edict))
end

-- Gives what `next_case` promises, if the victim has just died.
function court.close_case(arbiter: Thing, victim: Thing)
    if not victim:is_alive() and arbiter:is_alive() and arbiter:rank("next_case") > 0 then
        local reward = tables.gevurah.next_case
        arbiter:heal(math.round(arbiter:figure("max_hp") * reward.mends / 100))
        arbiter:give_effect("next_case", { power = reward.haste })
        arbiter:tally("call|calls for the next case")
    end
end

-- Deals a percentage of the arbiter's power, and returns what was lost.
function court.punish(arbiter: Thing, victim: Thing, percent: number, resist: string): number
    local lost = victim:harm(kit.power(arbiter, percent), { by = arbiter, resist = resist })
    court.close_case(arbiter, victim)
    return lost
end

return court
