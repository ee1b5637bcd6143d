--!strict
-- Business at the counter. Each order moves its goods, its coins and its line in the book together.

local deeds = require("achievements/deeds")
local goods = require("library/goods")
local lots = require("market/lots")
local people = require("library/people")
local purse = require("library/purse")
local text = require("library/text")

local DAY = 24 * 60 * 60

local counter = {}

-- "sword for 50", "sword 50" or "sword for 50 coins".
local function item_and_price(typed: string): (string, number?)
    local parts = {}
    for word in typed:lower():gmatch("%S+") do
        table.insert(parts, word)
    end
    if parts[#parts] == "coins" or parts[#parts] == "coin" then
        table.remove(parts)
    end
    local price = text.number(table.remove(parts) or "")
    if parts[#parts] == "for" or parts[#parts] == "at" then
        table.remove(parts)
    end
    return table.concat(parts, " "), price
end

function counter.sell(who: Thing, typed: string): string?
    local limits, key = tables.market, people.key(who)
    local name, price = item_and_price(typed)
    if name == "" or not price then
        return "Say what and for how much, as in 'market sell sword for 200'."
    elseif price < 1 or price > limits.highest_price then
        return `A price is from 1 to {text.coins(limits.highest_price)}.`
    end
    local item = goods.find(who, name)
    if not item then
        return "You are not carrying that."
    end
    local book, shelf = lots.book(), lots.shelf(key)
    local fee = math.ceil(price * limits.fee_percent / 100)
    if #shelf:contents() >= limits.per_seller then
        return `Your shelf holds {limits.per_seller} things, counting any that wait to be collected, and it is full.`
    elseif #book.lots >= limits.in_all then
        return "The market's book is full. Try again when something has sold."
    elseif who:figure("coins") < fee then
        return `The fee is {text.coins(fee)}, paid now, and you have not got it.`
    end
    local refusal = goods.refusal(who, item, shelf)
    if refusal then
        return refusal
    end
    assert(who:exchange({ pay = fee }))
    item:move_to(shelf)
    item:keep()
    people.edit(key).has_shelf = true
    book.last += 1
    table.insert(book.lots, {
        number = book.last,
        item = item:id(),
        seller = key,
        price = price,
        ends = game.now() + limits.days * DAY,
    })
    who:hold_until_saved()
    return `Mrs Tare ties a ticket to {item:name()}: lot {book.last}, at {text.coins(price)}, for {limits.days} days.`
end

function counter.buy(who: Thing, typed: string): string?
    local book = lots.book()
    local lot = lots.numbered(book, who, text.number(typed))
    if not lot then
        return "There is no lot of that number."
    elseif lot.seller == people.key(who) then
        return `That is your own. 'market cancel {lot.number}' takes it back.`
    end
    local item = lots.item(lot)
    local refusal = purse.refusal(who, lot.price)
    if refusal or not goods.can_carry(who, { item }) then
        return refusal or "You could not carry it."
    end
    purse.take(who, lot.price)
    item:move_to(who)
    local record = people.edit(lot.seller)
    record.owed = (record.owed or 0) + lot.price
    record.sold = (record.sold or 0) + 1
    local seller = game.player(lot.seller)
    if seller then
        local values = { what = item:name(), price = text.coins(lot.price) }
        text.show(seller, "The market has sold {what} for you, at {price}.", values, "quiet")
    end
    lots.strike(book, lot)
    who:tell(`Mrs Tare bites off the ticket and hands you {item:name()}.`)
    deeds.add(who, "purchases")
    who:hold_until_saved()
    return nil
end

function counter.cancel(who: Thing, typed: string): string?
    local book = lots.book()
    local lot = lots.numbered(book, who, text.number(typed))
    if not lot or lot.seller ~= people.key(who) then
        return "You have no lot of that number."
    end
    local item = lots.item(lot)
    lots.strike(book, lot)
    who:hold_until_saved()
    if not goods.can_carry(who, { item }) then
        return "It is off the market, and will wait on your shelf until you can carry it."
    end
    item:move_to(who)
    return `Mrs Tare hands back {item:name()}. She does not hand back the fee.`
end

function counter.collect(who: Thing): string?
    local key = people.key(who)
    local record = people.read(key)
    local unsold = lots.unsold(lots.book(), key)
    if not record.owed and #unsold == 0 then
        return "There is nothing for you to collect."
    end
    purse.give(who, record.owed or 0)
    if record.sold then
        deeds.add(who, "sales", record.sold)
    end
    record.owed, record.sold = nil, nil
    for _, item in unsold do
        if goods.can_carry(who, { item }) then
            item:move_to(who)
            who:tell(`Nobody wanted {item:name()}. Mrs Tare has dusted it, and hands it back.`)
            deeds.add(who, "unsold")
        else
            who:tell(`You cannot carry {item:name()}, so it stays on your shelf.`)
        end
    end
    who:hold_until_saved()
    return nil
end

return counter
