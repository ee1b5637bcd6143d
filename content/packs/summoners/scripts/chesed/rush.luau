--!strict

local moves = require("scripts/chesed/moves")

on.prepare(function(cast)
    return moves.why_out_of_reach(cast.target)
end)

on.cast(function(cast)
    local hart, foe = cast.caster, cast.target
    if hart:room() ~= foe:room() then
        hart:move_to(foe:room())
    end
    foe:harm(moves.amount(hart, "rush_lore", tune.percent), { by = hart, resist = "normal" })
    moves.unbalance(foe)
end)
