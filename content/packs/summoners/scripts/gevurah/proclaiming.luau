--!strict
-- The edict lapses when its talisman comes off. It also lapses when its lore changes, to be proclaimed afresh.

local court = require("scripts/gevurah/court")
local kit = require("scripts/kit")

on.tick(function(event)
    local arbiter = event.self
    if event.power ~= court.edict_power(arbiter) or not kit.wears(arbiter, "edict_talisman") then
        arbiter:remove_effect("proclaiming")
    end
end)
