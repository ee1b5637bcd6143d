--!strict
-- `market` and its orders.

local browsing = require("market/browsing")
local counter = require("market/counter")
local text = require("library/text")

local function at_counter(order: text.Order): text.Order
    return function(who: Thing, rest: string): string?
        local exchange = game.room("exchange")
        if who:room() == exchange then
            return order(who, rest)
        end
        return `That is done at the Corn Exchange: {who:way_to(exchange) or "go west from the north gate"}.`
    end
end

local orders: { [string]: text.Order } = {
    list = browsing.page,
    search = browsing.search,
    look = browsing.look,
    mine = browsing.mine,
    sell = at_counter(counter.sell),
    buy = at_counter(counter.buy),
    cancel = at_counter(counter.cancel),
    collect = at_counter(counter.collect),
}

on.command(function(event)
    text.obey(event.who, event.text, orders, browsing.page)
end)
