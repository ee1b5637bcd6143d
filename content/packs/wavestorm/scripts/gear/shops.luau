--!strict
-- The commands of shops.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local listing = require("scripts/gear/listing")
local market = require("scripts/gear/market")
local naming = require("scripts/gear/naming")
local orders = require("scripts/orders")
local typed = require("scripts/typed")
local wear = require("scripts/gear/wear")
local words = require("base:library/words")

local function at_shops(act: (call: orders.Call, shops: { any }) -> string?): orders.Handler
    return orders.in_peace(function(call)
        local shops = market.shops(call.hero)
        return if #shops > 0 then act(call, shops) else "There are no shops here. Try a town."
    end)
end

local function shop_named(shops: { any }, name: string): any
    return if tonumber(name) then nil else words.choose(shops, name)
end

-- Reads "ITEM [SHOP]", unless the whole text names one of some rows.
local function narrow(shops: { any }, rows: { any }, text: string): ({ any }, string)
    local rest, shop = naming.split(text, function(name: string)
        return shop_named(shops, name)
    end)
    if shop and #naming.matches(rows, text) == 0 then
        return { shop }, rest
    end
    return shops, text
end

-- The choice with the lowest figure, and that figure.
local function lowest(choices: { any }, figure: (any) -> number): (any, number)
    local best, least = nil, math.huge
    for _, choice in choices do
        if figure(choice) < least then
            best, least = choice, figure(choice)
        end
    end
    return best, least
end

on.verb(
    "list",
    at_shops(function(call, shops)
        local first, last = typed.last(call.text)
        local department = listing.department(last)
        local named = if department then first else call.text
        local shop = shop_named(shops, named)
        if named ~= "" and not shop then
            return `That is no shop or kind of ware here.\n{listing.overview(shops, call.hero)}`
        end
        shops = if shop then { shop } else shops
        call.player:page(
            if department
                then listing.prices(shops, department, call.hero)
                else listing.overview(shops, call.hero)
        )
        return nil
    end)
)

-- Worn gear is sold only to one who asks for it, or if there is no new.
local function candidates(shops: { any }, name: string, asks_used: boolean): { any }
    local rows, fresh, used = naming.matches(market.offers(shops), name), {}, {}
    for _, row in rows :: { any } do
        if row.item then
            table.insert(used, row)
        end
        if not (row.item and row.kind.slot) then
            table.insert(fresh, row)
        end
    end
    return if asks_used or #fresh == 0 then used else fresh
end

-- The cheapest way to have one of some rows: a `shop`, a `kind` and perhaps an `item`. Then its price.
local function cheapest(shops: { any }, rows: { any }): (any, number)
    local deals = {}
    for _, row in rows do
        for _, shop in (if row.shop then { row.shop } else shops) :: { any } do
            table.insert(deals, { shop = shop, kind = row.kind, item = row.item })
        end
    end
    return lowest(deals, function(deal: any)
        return market.asks(deal.shop, deal.kind, deal.item)
    end)
end

local function counted(text: string): (number, string)
    local digits, rest = text:match("^(%d+) (.*)")
    return tonumber(digits) or 1, rest or text
end

local function several(count: number): string
    return if count > 1 then `{count} of the` else "the"
end

on.verb(
    "buy",
    at_shops(function(call, all)
        local hero, count, wanted = call.hero, counted(call.text)
        local name, asks_used = wanted:gsub("^used ", "")
        local shops, text = narrow(all, market.offers(all), name)
        local rows = candidates(shops, text, asks_used > 0)
        local row, question = naming.one(rows)
        if not row then
            return question or "That is not on sale here. See 'list'."
        elseif count < 1 then
            return "Name at least one."
        elseif backpack.room(hero) <= 0 then
            return "Your backpack is full."
        elseif count > backpack.room(hero) then
            return `Your backpack has room for {backpack.room(hero)} more.`
        end
        -- Several at once are new ones.
        local deal, price = cheapest(shops, if count > 1 then { row } else rows)
        if count > 1 and deal.item then
            return "Second-hand things are sold one at a time."
        elseif price * count > hero.omnis then
            return `That costs {price * count} omnis, and you have {hero.omnis}.`
        end
        hero.omnis -= price * count
        for _ = 1, count do
            local item = backpack.add(hero, deal.kind)
            if deal.item then
                item.wear, item.uses = deal.item.wear, deal.item.uses
                market.unshelve(deal.shop, deal.item)
            end
        end
        local bought = `{several(count)} {if deal.item then "used " else ""}{deal.kind.name}`
        local advice = if not catalogue.suits(deal.kind, hero)
            then " It is not meant for your class."
            elseif deal.kind.slot then " Now 'equip' it."
            else ""
        return `You buy {bought} from {deal.shop.name} for {price * count} omnis.{advice}`
    end)
)

on.verb(
    "sell",
    at_shops(function(call, all)
        local rows, count, wanted = backpack.rows(call.hero.pack), counted(call.text)
        local shops, text = narrow(all, rows, wanted)
        -- A number that no thing's name follows is a line of the backpack.
        if #naming.matches(rows, text) == 0 then
            count, shops, text = 1, narrow(all, rows, call.text)
        end
        local row, complaint = naming.spare(call.hero, text)
        if not row then
            return complaint
        end
        local spares = { row.item }
        for _, item in call.hero.pack do
            if item.kind == row.item.kind and item ~= row.item and not item.worn then
                table.insert(spares, item)
            end
        end
        if count < 1 or count > #spares then
            return if count < 1 then "Name at least one." else `You have only {#spares} to spare.`
        end
        local shop = lowest(shops, function(each: any)
            return -market.pays(each, row.item)
        end)
        local paid = 0
        for place = 1, count do
            paid += market.pays(shop, spares[place])
            market.shelve(shop, spares[place])
            backpack.remove(call.hero, spares[place])
        end
        call.hero.omnis += paid
        return `You sell {several(count)} {row.kind.name} to {shop.name} for {paid} omnis.`
    end)
)

on.verb(
    "value",
    at_shops(function(call, shops)
        local row, complaint = naming.carried(call.hero, call.text, naming.is_spare)
        local lines = {}
        for _, shop in (if row then shops else {}) :: { any } do
            local repair = if wear.share(row.item) > 0
                then `, or repair it for {market.charges(shop, row.item)}`
                else ""
            table.insert(
                lines,
                `{shop.name} would pay {market.pays(shop, row.item)} omnis for the {row.kind.name}{repair}.`
            )
        end
        return complaint or table.concat(lines, "\n")
    end)
)

local function repair(hero: any, shops: { any }, row: any): string
    local shop, price = lowest(shops, function(each: any)
        return market.charges(each, row.item)
    end)
    if price > hero.omnis then
        return `Work on the {row.kind.name} costs {price} omnis, and you have {hero.omnis}.`
    end
    local work = if wear.is_broken(row.item) then "repairs" else "refines"
    hero.omnis -= price
    row.item.wear = 0
    return `{shop.name} {work} the {row.kind.name} for {price} omnis.`
end

local function needs_work(row: any): boolean
    return wear.share(row.item) > 0
end

on.verb(
    "repair",
    at_shops(function(call, shops)
        if call.text ~= "" then
            local row, complaint = naming.carried(call.hero, call.text, needs_work)
            return complaint
                or (
                    if needs_work(row)
                        then repair(call.hero, shops, row)
                        else `The {row.kind.name} has no wear.`
                )
        end
        local lines = {}
        for _, row in backpack.rows(call.hero.pack) :: { any } do
            if row.item.worn and needs_work(row) then
                table.insert(lines, repair(call.hero, shops, row))
            end
        end
        return if #lines > 0
            then table.concat(lines, "\n")
            else "Nothing that you have equipped has any wear."
    end)
)
