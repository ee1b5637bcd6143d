--!strict
-- Unbidden, it stands guard for as long as there is a fight. One that was ordered to keeps its post.

local kit = require("scripts/kit")
local wall = require("scripts/netzach/wall")

local function enemy_beside(snareling: Thing): Thing?
    local enemy = snareling:opponent()
    return if enemy and enemy:room() == snareling:room() then enemy else nil
end

on.prepare(function(cast)
    local snareling = cast.caster
    if not cast.unbidden then
        return nil
    end
    local is_needed = enemy_beside(snareling) ~= nil or snareling:get("posted", false)
    return if is_needed == snareling:has_effect("snare_guarding") then "It is as it should be." else nil
end)

on.cast(function(cast)
    local snareling = cast.caster
    if snareling:remove_effect("snare_guarding") then
        snareling:set("posted", nil)
        snareling:tally("are|is ready to walk")
        return
    end
    snareling:set("posted", not cast.unbidden)
    snareling:give_effect("snare_guarding", { power = kit.scale(snareling, "snare_lore", tune.ac) })
    snareling:tally("are|is on guard")
    local enemy = enemy_beside(snareling)
    if enemy and not wall.why_not_block(enemy) then
        enemy:attack(snareling)
    end
end)
