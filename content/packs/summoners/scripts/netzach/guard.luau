--!strict
-- Unbidden, it stands guard when there is a fight. One that is ordered to is posted, and stays on guard after it.

local kit = require("scripts/kit")
local wall = require("scripts/netzach/wall")

on.prepare(function(cast)
    local snareling = cast.caster
    if cast.unbidden and (snareling:has_effect("snare_guarding") or not wall.enemy_beside(snareling)) then
        return "It is as it should be."
    end
    return if snareling:get("posted", false) then "It is on guard, until you order it to 'walk'." else nil
end)

on.cast(function(cast)
    local snareling = cast.caster
    snareling:set("posted", not cast.unbidden)
    snareling:give_effect("snare_guarding", { power = kit.scale(snareling, "snare_lore", tune.ac) })
    local enemy = wall.enemy_beside(snareling)
    if enemy and not wall.why_not_block(enemy) then
        enemy:attack(snareling)
    end
end)
