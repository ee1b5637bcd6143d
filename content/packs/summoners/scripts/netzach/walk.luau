--!strict
-- Unbidden, it packs up when the fight is over, unless it was posted.

local wall = require("scripts/netzach/wall")

on.prepare(function(cast)
    local snareling = cast.caster
    if cast.unbidden and (snareling:get("posted", false) or wall.enemy_beside(snareling)) then
        return "It is needed where it is."
    end
    return if snareling:has_effect("snare_guarding") then nil else "It is free to walk already."
end)

on.cast(function(cast)
    cast.caster:remove_effect("snare_guarding")
    cast.caster:set("posted", nil)
end)
