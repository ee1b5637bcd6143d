--!strict
-- Keeps high ranks off low levels, and any ranks out of a careless `sell all`.

local ranks = require("scripts/enchanting/ranks")

local function too_fine(player: Thing, item: Thing): string?
    local rank = tables.ranks[math.min(ranks.on(item).paid, #tables.ranks)]
    return if rank and player:level() < rank.level
        then `The enchantment on {item:name()} is too much for anyone below level {rank.level}.`
        else nil
end

on.before_wear(function(event)
    return too_fine(event.who, event.item)
end)

on.before_wield(function(event)
    return too_fine(event.who, event.item)
end)

on.before_sell(function(event)
    local item = event.item
    local warned = item:get("warned")
    if ranks.on(item).paid == 0 or (warned and game.now() - warned < 30) then
        return nil
    end
    item:set("warned", game.now())
    return `No shop pays for the ranks on {item:name()}, and Mrs Purl could move them. Sell it again if you mean it.`
end)
