--!strict

local kit = require("scripts/kit")

on.prepare(function(cast)
    if cast.unbidden and #cast.target:foes() == 0 then
        return "Nobody needs it."
    end
    return if cast.target:has_effect("frost_armour") then "That one is frosted already." else nil
end)

on.cast(function(cast)
    cast.target:give_effect(
        "frost_armour",
        { seconds = tune.seconds, power = kit.scale(cast.caster, "rime_lore", tune.ac) }
    )
end)
