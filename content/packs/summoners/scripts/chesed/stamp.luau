--!strict

local kit = require("scripts/kit")
local moves = require("scripts/chesed/moves")

on.prepare(function(cast)
    return moves.why_out_of_reach(cast.target)
end)

on.cast(function(cast)
    local hart, foe = cast.caster, cast.target
    local bonus = 0
    if moves.combine(hart, foe) then
        bonus = tune.bonus
        local cracked = math.floor(kit.scale(hart, "stamp_lore", tune.ac))
        foe:give_effect("hart_cracked", { seconds = tune.seconds, power = cracked })
    end
    local damage = moves.amount(hart, "stamp_lore", tune.percent, bonus)
    for _, victim in kit.victims(hart, nil, foe) do
        if victim:is_alive() and not victim:is_flying() then
            victim:harm(damage, { by = hart, resist = "siege" })
        end
    end
end)
