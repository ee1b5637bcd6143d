--!strict
-- Making a level: its map, its stairs, and the monsters and loot that any level has.
--
-- A level has `depth`, `grid`, `rooms`, `up`, `down` unless it is a maze, and the lists `monsters`, `items` and `traps`.
-- A room is an area of floor with `doors`, and a `kind` once something has made it special.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")

local DUNGEON = tables.dungeon

local function mark(level: any, tile: string, area: Area?): Spot
    local spot = level.grid:pick(".", area)
    level.grid:set(spot.x, spot.y, tile)
    return spot
end

local function hide_ways(level: any)
    local grid = level.grid
    for _, door in grid:find("+") do
        if dice.one_in(DUNGEON.secret.doors_one_in) then
            local is_upright = grid:get(door.x - 1, door.y) == "." or grid:get(door.x + 1, door.y) == "."
            grid:set(door.x, door.y, if is_upright then "Z" else "S")
        end
    end
    for _, spot in grid:find("#") do
        if dice.one_in(DUNGEON.secret.corridors_one_in) then
            grid:set(spot.x, spot.y, "C")
        end
    end
end

local function dig_rooms(level: any)
    level.rooms = level.grid:dig_rooms(DUNGEON.plan)
    hide_ways(level)
    for _, room in level.rooms do
        room.lit = dice.d(level.depth) < DUNGEON.light.below and not dice.one_in(DUNGEON.light.but_one_in)
        level.grid:light(
            { x = room.x - 1, y = room.y - 1, width = room.width + 2, height = room.height + 2 },
            room.lit
        )
    end
    local first = dice.d(#level.rooms)
    local second = (first + random(#level.rooms - 1)) % #level.rooms + 1
    level.up, level.down = mark(level, "<", level.rooms[first]), mark(level, ">", level.rooms[second])
end

local function stock_room(level: any, room: any)
    local chances = DUNGEON.room
    local function spot(): Spot
        return level.grid:pick(".", room) or room
    end
    if dice.one_in(chances.monster_one_in) then
        monsters.make(nil, spot(), { asleep = true })
    end
    if dice.one_in(chances.gold_one_in) then
        items.put(items.plain("gold piece", 1 + dice.d(level.depth + 2) * dice.d(chances.gold_die)), spot())
    end
    local has_more = dice.one_in(chances.item_one_in)
    for _ = 1, 20 do
        if has_more then
            items.put(items.random(), spot())
            has_more = dice.one_in(chances.more_one_in)
        end
    end
end

local function dig_maze(level: any)
    level.grid:dig_maze({ x = 0, y = 0, width = DUNGEON.width, height = DUNGEON.height })
    hooks.fire("maze_dug", level)
    level.up = level.up or mark(level, "<")
end

local function stock_maze(level: any)
    monsters.make("minotaur")
    for _ = 1, dice.roll(DUNGEON.maze.monsters) do
        monsters.make()
    end
    for _ = 1, dice.roll(DUNGEON.maze.items) do
        items.put(items.random(), level.grid:pick("."))
    end
end

-- It becomes `run.level`.
return function(depth: number)
    local level: any = {
        depth = depth,
        grid = game.new_grid(DUNGEON.width, DUNGEON.height),
        rooms = {},
        monsters = {},
        items = {},
        traps = {},
    }
    run.level, level.is_maze = level, depth >= DUNGEON.amulet_depth
    if level.is_maze then
        dig_maze(level)
        stock_maze(level)
    else
        dig_rooms(level)
        hooks.fire("rooms_dug", level)
        for _, room in level.rooms do
            if not room.kind then
                stock_room(level, room)
            end
        end
    end
    hooks.fire("level_stocked", level)
    run.player:set_volume(`level{depth}`, level)
end
