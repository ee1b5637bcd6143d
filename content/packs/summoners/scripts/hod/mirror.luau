--!strict

local kit = require("scripts/kit")

local function life(engine: Thing): number
    return kit.power(engine, kit.scale(engine, "mirror_lore", tune.percent))
end

on.prepare(function(cast)
    if not cast.target:has_effect("mirrored") then
        return if cast.unbidden and not cast.caster:opponent() then "There is no fight." else nil
    end
    local is_whole = cast.target:get("mirror_life", 0) >= life(cast.caster)
    return if cast.unbidden or is_whole then "That one has a sound mirror already." else nil
end)

on.cast(function(cast)
    cast.target:give_effect("mirrored", { seconds = tune.seconds })
    cast.target:set("mirror_life", life(cast.caster))
end)
