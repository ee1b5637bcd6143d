--!strict

local kit = require("scripts/kit")

local function burns(victim: Thing): boolean
    return not victim:is_flying() and not victim:has_tag("mechanical")
end

on.prepare(function(cast)
    return if burns(cast.target) then nil else "Flame takes hold only of flesh, and only on the ground."
end)

on.cast(function(cast)
    local damage = kit.power(cast.caster, kit.scale(cast.caster, "ember_lore", tune.percent))
    for _, victim in kit.victims(cast.caster, cast.target:room(), cast.target) do
        if burns(victim) then
            victim:harm(damage, { by = cast.caster, resist = "magic", element = "fire" })
        end
    end
end)
