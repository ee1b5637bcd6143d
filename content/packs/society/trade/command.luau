--!strict
-- `trade` and its orders.

local goods = require("library/goods")
local offers = require("trade/offers")
local people = require("library/people")
local purse = require("library/purse")
local requests = require("library/requests")
local swap = require("trade/swap")
local text = require("library/text")

type Side = offers.Side

local OPENED =
    "You are trading with {who}. `trade offer ITEM` or `trade offer 50 coins`, then `trade accept` or `trade cancel`."

-- Makes an order that needs an open trade, and that stops short if either offer has changed unannounced.
local function in_trade(order: (Side, Side, string) -> string?): text.Order
    return function(who: Thing, rest: string): string?
        local mine, theirs = offers.sides(who)
        if not mine or not theirs then
            text.show(who, "You are not trading. `trade NAME` asks someone who is here.")
            return nil
        end
        local is_mine_stale, is_theirs_stale = offers.refresh(mine), offers.refresh(theirs)
        if is_mine_stale or is_theirs_stale then
            offers.announce_change(theirs, mine)
            mine.offer.changed = game.now()
            return "Something on offer is not as it was. Look it over, and try again."
        end
        return order(mine, theirs, rest)
    end
end

local function changed(mine: Side, theirs: Side): string?
    offers.refresh(mine)
    offers.announce_change(mine, theirs)
    return nil
end

local function offer(mine: Side, theirs: Side, what: string): string?
    local coins = text.amount(what)
    if coins then
        local refusal = purse.refusal(mine.player, coins)
        if refusal then
            return refusal
        end
        mine.offer.coins = coins
        return changed(mine, theirs)
    end
    local function is_offered(item: Thing): boolean
        return table.find(mine.offer.items, item:id()) ~= nil
    end
    local item = goods.find(mine.player, what, is_offered)
    if not item then
        return "Offer something that you carry, or a number of coins."
    elseif is_offered(item) then
        return "That is on offer already."
    elseif #mine.offer.items >= tables.trade.most_items then
        return `You can offer {tables.trade.most_items} things at once. A bag counts as one.`
    end
    local refusal = goods.refusal(mine.player, item, theirs.player)
    if refusal then
        return refusal
    end
    table.insert(mine.offer.items, item:id())
    return changed(mine, theirs)
end

local function remove(mine: Side, theirs: Side, what: string): string?
    if what:lower():match("coins?$") and mine.offer.coins > 0 then
        mine.offer.coins = 0
        return changed(mine, theirs)
    end
    local item = goods.find(mine.player, what, function(other: Thing): boolean
        return table.find(mine.offer.items, other:id()) == nil
    end)
    local at = text.number(what) or (item and table.find(mine.offer.items, item:id()))
    if not at or not mine.offer.items[at] then
        return "You have not offered that."
    end
    table.remove(mine.offer.items, at)
    return changed(mine, theirs)
end

local function look(mine: Side, theirs: Side, what: string): string?
    local number, own = text.number(what) or 0, offers.items(mine)
    local item = own[number] or offers.items(theirs)[number - #own]
    if not item then
        return "Give the number of something on offer."
    end
    item:show_to(mine.player)
    for _, inner in goods.within(item) do
        mine.player:tell(`  Inside: {goods.label(inner)}`)
    end
    return nil
end

local function accept(mine: Side, theirs: Side): string?
    if #mine.offer.items + #theirs.offer.items + mine.offer.coins + theirs.offer.coins == 0 then
        return "Nothing for nothing is fair, but it is not a trade."
    elseif game.now() < theirs.offer.changed + tables.trade.settling then
        return "Their offer has only just changed. Read it, and accept again in a moment."
    elseif mine.offer.accepted then
        return `You have accepted, and are waiting for {theirs.player:name()}.`
    end
    mine.offer.accepted = true
    if theirs.offer.accepted then
        swap(mine, theirs)
        return nil
    end
    text.show(theirs.player, "{who} accepts. `trade accept` makes the swap.", { who = mine.player:name() })
    return `You accept, and wait for {theirs.player:name()}.`
end

local function cancel(who: Thing): string?
    if not who:data("offer") then
        return "You are not trading."
    end
    offers.close(who, "The trade has been called off.")
    return "You call off the trade."
end

local show = in_trade(function(mine: Side, theirs: Side): string?
    offers.show(mine, theirs)
    return nil
end)

local function begin(who: Thing, name: string): string?
    if name == "" then
        return show(who, name)
    end
    local other = people.seen_by(who, name)
    if not other or other:room() ~= who:room() then
        return "There is no player of that name here."
    elseif other == who then
        return "You would only cheat yourself."
    elseif offers.sides(who) then
        return "You are in the middle of a trade. Finish it, or 'trade cancel'."
    elseif offers.sides(other) or not other:is_alive() then
        return `{other:name()} cannot trade just now.`
    elseif requests.stands("trade", other, who) and offers.can_meet(who, other) then
        requests.close("trade", other, who)
        offers.open(who, other)
        offers.open(other, who)
        text.show(who, OPENED, { who = other:name() })
        text.show(other, OPENED, { who = who:name() })
        return nil
    end
    local refusal = requests.make("trade", who, other)
    if not refusal then
        text.show(other, "{who} would like to trade. To begin, `trade {who}`.", { who = who:name() })
    end
    return refusal or `You ask {other:name()} to trade.`
end

local orders: { [string]: text.Order } = {
    with = begin,
    offer = in_trade(offer),
    add = in_trade(offer),
    remove = in_trade(remove),
    look = in_trade(look),
    accept = in_trade(accept),
    cancel = cancel,
}

on.command(function(event)
    text.obey(event.who, event.text, orders, begin)
end)
