--!strict
-- Throne rooms, zoos, beehives, morgues and swamps.
--
-- A level's `lairs` lists those that the hero has yet to enter, each with its `kind` and its `place` among the rooms.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local STOCK = tables.lair_stock
local rooms = {}

-- The floor, less what is beside a door, so that there is always a way in.
local function inner_floor(room: any): { Spot }
    local spots = {}
    for _, spot in run.level.grid:find(".", room) do
        local is_clear = monsters.is_free(spot.x, spot.y)
        for _, door in room.doors do
            is_clear = is_clear and tiles.distance(door, spot) > 1
        end
        if is_clear then
            table.insert(spots, spot)
        end
    end
    return spots
end

-- `settle` is given each spot, and names its sleeper, or nothing for any.
local function fill(room: any, settle: (Spot) -> string?)
    for place, spot in dice.shuffled(inner_floor(room)) do
        if place <= STOCK.most_monsters then
            monsters.make(settle(spot), spot, { asleep = true, alone = true })
        end
    end
end

local function put_gold(spot: Spot, rule: { base: number, per_depth: number })
    items.put(items.plain("gold piece", rule.base + dice.d(rule.per_depth * run.level.depth)), spot)
end

local function courtier(): string
    local rank, name = random(STOCK.court.die) + random(STOCK.court.per_depth * run.level.depth), ""
    for _, row in tables.throne_courtiers do
        name = if rank >= row.from then row.name else name
    end
    return name
end

local furnishers: { [string]: (room: any) -> () } = {}

furnishers["throne room"] = function(room)
    local throne = { x = room.x + room.width // 2, y = room.y + room.height // 2 }
    fill(room, courtier)
    run.level.grid:set(throne.x, throne.y, "\\")
    put_gold(throne, STOCK.throne_gold)
end

function furnishers.zoo(room)
    fill(room, function(spot)
        put_gold(spot, STOCK.zoo_gold)
        return nil
    end)
end

function furnishers.beehive(room)
    fill(room, function(spot)
        if dice.one_in(STOCK.jelly_one_in) then
            items.put(items.plain("lump of royal jelly"), spot)
        end
        return "killer bee"
    end)
end

function furnishers.morgue(room)
    local remains = STOCK.remains
    fill(room, function(spot)
        if dice.one_in(remains.one_in) then
            local made = run.hero.turn - remains.age
            items.put({ kind = "corpse", count = 1, of = dice.pick(remains.of), made = made }, spot)
        end
        return dice.weighted(tables.morgue_sleepers).name
    end)
end

-- The pools are a chequerboard, which can be crossed on a slant.
function furnishers.swamp(room)
    local has_eel = false
    for _, spot in inner_floor(room) do
        if (spot.x + spot.y) % 2 == 1 then
            run.level.grid:set(spot.x, spot.y, "}")
            if not has_eel or dice.one_in(STOCK.swamp.eel_one_in) then
                has_eel = true
                monsters.make("giant eel", spot)
            end
        end
    end
end

function rooms.furnish(place: number, kind: string): boolean
    local level = run.level
    if not (furnishers[kind] and level.rooms[place]) then
        return false
    end
    level.rooms[place].kind, level.lairs = kind, level.lairs or {}
    table.insert(level.lairs, { kind = kind, place = place })
    furnishers[kind](level.rooms[place])
    return true
end

-- A plain room with no stairs: a dead end if there is one, so that the way down seldom lies through a lair.
local function vacancy(level: any): number?
    local any, dead_ends = {}, {}
    for place, room in level.rooms do
        if not (room.kind or tiles.contains(room, level.up) or tiles.contains(room, level.down)) then
            table.insert(if #room.doors == 1 then dead_ends else any, place)
        end
    end
    local choices = if #dead_ends > 0 then dead_ends else any
    return if #choices > 0 then dice.pick(choices) else nil
end

-- Says whether it came up.
local function try(level: any, lair: any): boolean
    if level.depth < lair.from or not dice.one_in(lair.one_in) then
        return false
    end
    for _ = 1, if lair.name == "swamp" then STOCK.swamp.rooms else 1 do
        rooms.furnish(vacancy(level) or 0, lair.name)
    end
    return true
end

function rooms.choose(level: any)
    local has_shop = false
    for _, room in level.rooms do
        has_shop = has_shop or room.kind == "shop"
    end
    if not has_shop then
        try(level, tables.lairs[1])
    end
    for row = 2, #tables.lairs do
        if try(level, tables.lairs[row]) then
            break
        end
    end
end

hooks.add("rooms_dug", rooms.choose)

local function greet(kind: string)
    for _, lair in tables.lairs do
        if lair.name == kind then
            run.say(lair.greeting)
        end
    end
end

hooks.add("moved", function()
    local level = run.level
    for index, lair in level.lairs or {} do
        if tiles.contains(level.rooms[lair.place], run.hero) then
            table.remove(level.lairs, index)
            greet(lair.kind)
            break
        end
    end
end)

return rooms
