--!strict

local kit = require("scripts/kit")

on.prepare(function(cast)
    if not cast.target:is_flying() then
        return "A net is only for what is in the air."
    elseif not cast.caster:has_effect("snare_guarding") then
        return "A snareling throws its net only on 'guard'."
    end
    return if cast.caster:has_effect("snare_rewinding") then "Its net is not rewound yet." else nil
end)

on.cast(function(cast)
    local snareling = cast.caster
    snareling:give_effect("snare_rewinding", { seconds = kit.scale(snareling, "snare_lore", tune.rewinds) })
    snareling:engage(cast.target)
    cast.target:give_effect("snare_netted", { seconds = tune.seconds })
end)
