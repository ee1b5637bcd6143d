--!strict
-- A ward answers the first blow that is struck at close quarters.

local moves = require("scripts/chesed/moves")

on.before_harm(function(event)
    local attacker = event.by
    if attacker and event.blow and not event.ranged then
        local damage, hart = event.self:effect_power("hart_flash")
        event.self:remove_effect("hart_flash")
        if hart and hart:owner() then
            hart:tally("dazzle|dazzles {target} off balance with its ward", attacker)
        end
        attacker:harm(damage or 0, { by = hart, resist = "magic", returned = true })
        moves.unbalance(attacker)
    end
end)
