--!strict
-- The edict lapses when its talisman comes off. It also lapses when its lore changes, to be proclaimed afresh.

local court = require("scripts/gevurah/court")
local kit = require("scripts/kit")

local function wears_talisman(summoner: Thing): boolean
    for _, talisman in summoner:carried("edict_talisman") do
        if talisman:is_in_use() then
            return true
        end
    end
    return false
end

on.tick(function(event)
    local arbiter = event.self
    if event.power ~= court.edict_power(arbiter) or not wears_talisman(kit.master(arbiter)) then
        arbiter:remove_effect("proclaiming")
    end
end)
