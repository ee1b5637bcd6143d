--!strict
-- A new brood replaces the last. Morphed wisplings stay, unless there is no other room.

local kit = require("scripts/kit")
local swarm = require("scripts/netzach/swarm")

on.prepare(function(cast)
    return kit.why_not_summon(cast.caster, tune.monster)
end)

on.cast(function(cast)
    local caster = cast.caster
    local enemy = caster:opponent()
    for _, old in caster:followers(tune.monster) do
        if not old:get("morphed", false) then
            old:dismiss("make|makes way")
        end
    end
    if caster:follower_space() == 0 then
        for _, morphed in caster:followers(tune.monster) do
            morphed:dismiss("make|makes way")
        end
    end
    local first = swarm.add(caster, tune.monster, {})[1]
    -- The fight would end with the old brood, if nobody else were in it.
    if first and enemy and #enemy:foes() == 0 and first:may_harm(enemy) then
        first:engage(enemy)
    end
end)
