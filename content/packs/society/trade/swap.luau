--!strict
-- The swap itself. All is checked again first, and it runs in one handler, so that it is whole or not at all.

local deeds = require("achievements/deeds")
local goods = require("library/goods")
local offers = require("trade/offers")
local purse = require("library/purse")

local function obstacle(giver: offers.Side, taker: offers.Side): string?
    local name, items = giver.player:name(), offers.items(giver)
    if #giver.player:foes() > 0 then
        return `{name} is in a fight.`
    elseif purse.refusal(giver.player, giver.offer.coins) then
        return `{name} cannot spare the coins.`
    elseif not goods.can_carry(taker.player, items, offers.items(taker)) then
        return `{taker.player:name()} cannot carry it all.`
    end
    for _, item in items do
        if goods.refusal(giver.player, item, taker.player) then
            return `{name} cannot hand over {item:name()}.`
        end
    end
    return nil
end

local function hand_over(giver: offers.Side, taker: offers.Side)
    for _, item in offers.items(giver) do
        item:move_to(taker.player)
        taker.player:tell(`You receive {item:name()}.`)
    end
    purse.give(taker.player, giver.offer.coins)
end

return function(one: offers.Side, other: offers.Side)
    local why = obstacle(one, other) or obstacle(other, one)
    -- The checks run other packs' hooks, which might have moved something.
    if not why and (offers.refresh(one) or offers.refresh(other)) then
        why = "The offer has changed."
    end
    if why then
        for _, side in { one, other } do
            side.offer.accepted = false
            side.player:tell(`{why} Nothing has changed hands.`)
        end
        return
    end
    purse.take(one.player, one.offer.coins)
    purse.take(other.player, other.offer.coins)
    hand_over(one, other)
    hand_over(other, one)
    offers.close(one.player)
    one.player:act("{Actor} and {target} shake hands on it.", { target = other.player })
    for _, side in { one, other } do
        deeds.add(side.player, "trades")
        side.player:hold_until_saved()
    end
end
