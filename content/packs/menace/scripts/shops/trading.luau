--!strict
-- Taking goods from a shop's floor, putting them back, and selling.

local bill = require("scripts/shops/bill")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local naming = require("scripts/naming")
local prices = require("scripts/shops/prices")
local run = require("scripts/run")
local shop = require("scripts/shops/shop")

-- The keeper of the shop that the hero is standing in.
local function host(): any
    return shop.has_floor_at(run.hero) and shop.keeper() or nil
end

local function charge(keeper: any, item: any)
    bill.add(item)
    if shop.is_awake(keeper) then
        shop.speak(
            keeper,
            `That will be {item.price} gold{if item.count > 1 then " each" else ""} for {naming.the(item)}.`
        )
    end
end

hooks.add("leaves_lying", host)

hooks.add("lifted", function(item: any)
    local keeper = host()
    if item.for_sale and keeper then
        charge(keeper, item)
    elseif not bill.line_of(item) then
        item.for_sale, item.price, item.bill_line = nil, nil, nil
    end
end)

-- Such as food that is eaten off the floor.
hooks.add("used_up", function(item: any)
    local keeper = item.for_sale and host()
    if keeper then
        charge(keeper, item)
    end
end)

local function deals_in(item: any): boolean
    local class, goods = items.kind(item).class, shop.trade(run.level.shop.trade).goods
    return class ~= "oddment"
        and not item.of
        and (#goods == 0 or table.find(goods, class) ~= nil or table.find(goods, item.kind) ~= nil)
end

local function set_against_theft(keeper: any, item: any)
    local worth = math.min(prices.offered(item), keeper.stolen)
    item.for_sale, keeper.stolen = true, if worth < keeper.stolen then keeper.stolen - worth else nil
    shop.speak(keeper, `I shall count that as {worth} gold off what you stole.`)
    if not (keeper.stolen or keeper.insulted) then
        shop.make_peace(keeper)
    end
end

local function sell(keeper: any, item: any)
    if not deals_in(item) then
        shop.speak(keeper, "I do not deal in such things. It is still yours.")
    elseif keeper.stolen then
        set_against_theft(keeper, item)
    elseif keeper.peaceful then
        local offer = prices.offered(item)
        if offer > keeper.till then
            shop.speak(keeper, "I have not the gold for that. It is still yours.")
            return
        end
        keeper.till -= offer
        run.hero.gold += offer
        item.for_sale = true
        run.say(`You sell {naming.the(item)} for {offer} gold.`)
    end
end

hooks.add("dropped", function(item: any)
    local keeper = host()
    if not keeper or item.kind == "gold piece" then
        return
    elseif bill.strike(item) then
        item.for_sale = true
    elseif shop.is_awake(keeper) then
        sell(keeper, item)
    end
end)

return true
