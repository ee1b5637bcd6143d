--!strict
-- A town's shops: what they have, and what they ask and pay.
--
-- The pack keeps `rates_TOWN`, with a percentage for each shop and type as of a `period`, and `shelf_TOWN_N`, the items that
-- the town's Nth shop has bought.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local dice = require("base:library/dice")
local travel = require("scripts/journeys/travel")
local wear = require("scripts/gear/wear")

local RULES = tables.shops
local SHIFTS = RULES.shifts

local market = {}

local function week(): number
    return game.now() // RULES.week
end

-- The type that is on sale this week.
function market.sale(): string
    return catalogue.TYPES[1 + week() % #catalogue.TYPES]
end

-- One shop moves first. Its rivals go the same way, and close some of the gap.
local function shift(rates: { any }, type: string)
    local way = if chance(if #rates > 1 then SHIFTS.rises.rivals else SHIFTS.rises.lone) then 1 else -1
    local leader = dice.pick(rates)
    local function moved(rate: number): number
        return math.clamp(math.round(rate) + way * dice.d(SHIFTS.step), SHIFTS.least, SHIFTS.most)
    end
    local before = leader[type]
    leader[type] = moved(before)
    for _, rival in rates do
        if rival ~= leader then
            local gap = (before - rival[type]) * SHIFTS.matching / 100
            rival[type] = moved(rival[type] + (if gap * way > 0 then gap else 0))
        end
    end
end

-- Each of several shops begins as the cheapest for some types.
local function first_rates(count: number): { any }
    local rates = {}
    for shop = 1, count do
        rates[shop] = {}
        for place, type in catalogue.TYPES do
            rates[shop][type] = 100 + (if (place - shop) % count == 0 then 0 else SHIFTS.step)
        end
    end
    return rates
end

-- Prices catch up with the calendar when someone asks for them.
local function rates_of(town: any): { any }
    local key, period = `rates_{town.id}`, week() // SHIFTS.weeks
    local kept = game.get(key)
    if kept and #kept.shops == #town.shops and kept.period == period then
        return kept.shops
    elseif not kept or #kept.shops ~= #town.shops then
        kept = { period = period, shops = first_rates(#town.shops) }
    end
    for _ = 1, math.min(period - kept.period, SHIFTS.remembered) do
        for _, type in catalogue.TYPES do
            shift(kept.shops, type)
        end
    end
    kept.period = period
    game.set(key, kept)
    return kept.shops
end

-- The shops where a hero is. Each has a `name`, a `level`, `rates` and a `shelf`.
function market.shops(hero: any): { any }
    local town, shops = travel.place(hero.place), {}
    for place, rates in (if town.shops and town.shops[1] then rates_of(town) else {}) :: { any } do
        local key = `shelf_{town.id}_{place}`
        shops[place] = {
            name = town.shops[place],
            level = town.level,
            rates = rates,
            key = key,
            shelf = game.get(key) or {},
        }
    end
    return shops
end

local function going_rate(shop: any, kind: any): number
    return kind.price * shop.rates[kind.type] / 100
end

-- The share of a new one's worth that wear and use have left.
local function condition(item: any): number
    local bp = backpack.kind(item).bp
    local used = if bp then math.min(1, (item.uses or 0) / bp / RULES.use.meters) else 0
    local sound = if wear.is_broken(item) then RULES.broken else 100 - RULES.worn * wear.share(item)
    return sound / 100 * (1 - used * RULES.use.most / 100)
end

-- For a new one, or for an `item` from the shelf.
function market.asks(shop: any, kind: any, item: any): number
    local share = if item
        then RULES.second_hand * condition(item)
        elseif kind.type == market.sale() then 100 - RULES.sale
        else 100
    return math.max(1, math.round(going_rate(shop, kind) * share / 100))
end

-- What a shop would pay at the highest rates there can be, however old the thing is.
function market.worth(item: any): number
    return backpack.kind(item).price * SHIFTS.most / 100 * RULES.pays / 100 * condition(item)
end

function market.pays(shop: any, item: any): number
    local age = math.clamp((game.now() - (item.got or game.now())) / RULES.week / RULES.age.weeks, 0, 1)
    local share = RULES.pays / 100 * condition(item) * (1 - age * RULES.age.most / 100)
    return math.round(going_rate(shop, backpack.kind(item)) * share)
end

function market.charges(shop: any, item: any): number
    return math.max(
        1,
        math.round(going_rate(shop, backpack.kind(item)) * RULES.repair / 100 * wear.share(item))
    )
end

-- All that some shops sell, new and then second-hand. Each row has a `kind`, and if it is second-hand its `shop` and `item`.
function market.offers(shops: { any }): { any }
    local rows = {}
    for _, kind in catalogue.all do
        if shops[1] and kind.class == 1 and kind.level <= shops[1].level then
            table.insert(rows, { kind = kind })
        end
    end
    for _, shop in shops do
        for _, row in backpack.rows(shop.shelf) :: { any } do
            row.shop = shop
            table.insert(rows, row)
        end
    end
    return rows
end

function market.shelve(shop: any, item: any)
    table.insert(shop.shelf, { kind = item.kind, wear = item.wear, uses = item.uses })
    if #shop.shelf > RULES.shelf then
        table.remove(shop.shelf, 1)
    end
    game.set(shop.key, shop.shelf)
end

function market.unshelve(shop: any, item: any)
    table.remove(shop.shelf, table.find(shop.shelf, item))
    game.set(shop.key, shop.shelf)
end

return market
