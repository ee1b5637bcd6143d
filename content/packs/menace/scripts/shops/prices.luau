--!strict
-- What a keeper asks and offers. Each is rolled afresh, so dropping a thing and lifting it again is haggling.

local items = require("scripts/items")
local run = require("scripts/run")

local PRICES = tables.shop_prices
local prices = {}

-- The lowest price of one, how many prices there are, and the step between them.
local function range(item: any): (number, number, number)
    local kind = items.kind(item)
    if kind.class == "armour" then
        local armour, points = PRICES.armour, math.max(0, 10 - kind.rating + item.plus)
        return points * points + armour.step * armour.low, armour.high + points - armour.low + 1, armour.step
    elseif kind.class == "food" then
        local food = PRICES.food
        return food.base + kind.nutrition // food.per,
            food.greed // math.max(food.least_food, run.hero.food) + 1,
            1
    end
    local bounds = kind.price or (PRICES.classes :: any)[kind.class] or { 0, 0 }
    return bounds[1], bounds[2] - bounds[1] + 1, 1
end

function prices.asked(item: any): number
    local lowest, count, step = range(item)
    return lowest + step * random(count)
end

-- For all of it. It is never over the lowest price, or haggling would mint gold.
function prices.offered(item: any): number
    return math.min(prices.asked(item) * PRICES.offer_percent // 100, (range(item))) * item.count
end

return prices
