--!strict

local kit = require("scripts/kit")
local moves = require("scripts/chesed/moves")

on.cast(function(cast)
    local hart, foe = cast.caster, cast.target
    local flies = foe:is_flying()
    if flies then
        hart:tally("bring|brings {target} to the ground", foe)
    end
    if flies or foe:has_effect("hart_downed") then
        foe:give_effect("hart_downed", { seconds = kit.scale(hart, "leap_lore", tune.seconds) })
    end
    foe:harm(moves.amount(hart, "leap_lore", tune.percent), { by = hart, resist = "normal" })
    moves.unbalance(foe)
end)
