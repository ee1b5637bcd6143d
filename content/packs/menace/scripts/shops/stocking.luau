--!strict
-- Making a shop of a room.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local KEEPING = tables.shopkeeping
local stocking = {}

local function any_goods(trade: any): any
    local choices = {}
    for place, goods in trade.goods do
        choices[place] = { goods = goods, chance = trade.shares[place] }
    end
    return items.random(if #choices > 0 then dice.weighted(choices).goods else nil)
end

local function stock(trade: any, spot: Spot)
    local item = any_goods(trade)
    if random(100) < run.level.depth * KEEPING.mimic_percent_per_depth then
        monsters.make("mimic", spot, { disguise = items.kind(item).glyph })
    else
        item.for_sale = true
        items.put(item, spot)
    end
end

-- The room has one door. With `is_bare` it gets no stock.
function stocking.open(room: any, trade: any, is_bare: boolean?)
    local level, door, till = run.level, room.doors[1], KEEPING.till
    local post = {
        x = math.clamp(door.x, room.x, room.x + room.width - 1),
        y = math.clamp(door.y, room.y, room.y + room.height - 1),
    }
    local keeper = monsters.make("shopkeeper", post, {
        peaceful = true,
        name = dice.pick(KEEPING.names),
        till = till.base + till.each * dice.d(till.die),
    })
    if not keeper then
        return
    end
    room.kind, room.lit = "shop", true
    level.grid:set(door.x, door.y, "+")
    level.grid:light(
        { x = room.x - 1, y = room.y - 1, width = room.width + 2, height = room.height + 2 },
        true
    )
    level.shop = {
        trade = trade.name,
        floor = { x = room.x, y = room.y, width = room.width, height = room.height },
        door = { x = door.x, y = door.y },
        post = post,
        keeper = keeper.id,
        bill = {},
    }
    for _, spot in level.grid:find(".", room) do
        -- The row along the door's wall is the keeper's aisle.
        local is_aisle = if door.x == post.x then spot.y == post.y else spot.x == post.x
        if not (is_aisle or is_bare) then
            stock(trade, spot)
        end
    end
end

function stocking.choose(level: any)
    local depths, fit = KEEPING.depths, {}
    if level.depth < depths.first or level.depth > depths.last or random(level.depth) >= depths.chance then
        return
    end
    for _, room in level.rooms do
        local has_stairs = tiles.contains(room, level.up) or tiles.contains(room, level.down)
        if #room.doors == 1 and not room.kind and not has_stairs then
            table.insert(fit, room)
        end
    end
    if #fit > 0 then
        stocking.open(dice.pick(fit), dice.weighted(tables.shop_trades))
    end
end

hooks.add("rooms_dug", stocking.choose)

return stocking
