--!strict

local kit = require("scripts/kit")
local moves = require("scripts/chesed/moves")

on.prepare(function(cast)
    return moves.why_out_of_reach(cast.target)
end)

on.cast(function(cast)
    local hart, foe = cast.caster, cast.target
    local bonus = if moves.combine(hart, foe) then kit.scale(hart, "gore_lore", tune.bonus) else 0
    foe:harm(moves.amount(hart, "gore_lore", tune.percent, bonus), { by = hart, resist = "normal" })
end)
