--!strict
-- Medusa's stair, and what the mazes below it hide.
--
-- A maze with a cell has it as its one room, and is `guarded` until the hero has come to the cell's wall.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local DUNGEON, CELL = tables.dungeon, tables.amulet_cell
local MIDDLE = CELL.middle
-- The rings of the cell, by their distance from its middle. The bank joins up every passage that the rest cut.
local FLOOR, WALL, MOAT, BANK = 1, 2, 3, 4
local TRIES = 50

hooks.add("rooms_dug", function(level: any)
    if level.depth == DUNGEON.amulet_depth - 1 then
        monsters.make("Medusa", level.down, { asleep = true })
    end
end)

local function build_cell(level: any)
    local grid, way = level.grid, tiles.WAYS[dice.d(4)]
    local room: any = tiles.around(MIDDLE, FLOOR)
    local door = { x = MIDDLE.x + way.x * WALL, y = MIDDLE.y + way.y * WALL }
    grid:fill(tiles.around(MIDDLE, BANK), ".")
    grid:fill(tiles.around(MIDDLE, MOAT), "}")
    grid:build_room(room)
    grid:light(tiles.around(MIDDLE, BANK), true)
    grid:set(door.x, door.y, if way.x == 0 then "S" else "Z")
    room.kind, room.doors, room.lit = "cell", { door }, true
    level.rooms, level.guarded = { room }, true
end

local function outside_cell(level: any): { Spot }
    local spots = {}
    for _, spot in level.grid:find(".") do
        if tiles.distance(spot, MIDDLE) > BANK then
            table.insert(spots, spot)
        end
    end
    return spots
end

-- Each lies between two turnings, where it can be pushed, and no two are in line, where they would jam a passage.
local function scatter_boulders(level: any, spots: { Spot })
    local rows, columns, left = {}, {}, dice.roll(DUNGEON.maze.boulders)
    local has_wand = level.depth == DUNGEON.amulet_depth
    local gaps = {}
    for _, spot in spots do
        if (spot.x + spot.y) % 2 == 1 and tiles.distance(spot, level.up) > 1 then
            table.insert(gaps, spot)
        end
    end
    for _ = 1, TRIES do
        local spot = dice.pick(gaps)
        if left > 0 and not rows[spot.y] and not columns[spot.x] then
            if has_wand then
                items.put(items.plain("wand of wishing"), spot)
            end
            items.put(items.plain("boulder"), spot)
            rows[spot.y], columns[spot.x], left, has_wand = true, true, left - 1, false
        end
    end
end

hooks.add("maze_dug", function(level: any)
    local is_real = level.depth == DUNGEON.amulet_depth
    if is_real or dice.one_in(CELL.fake_one_in) then
        build_cell(level)
        items.put(items.plain(if is_real then "Amulet of Yendor" else "cheap copy of the Amulet"), MIDDLE)
        local keepers: { string } = if is_real then CELL.keepers else CELL.fake_keepers
        for _, keeper in keepers do
            local is_first = monsters.is_free(MIDDLE.x, MIDDLE.y)
            monsters.make(
                keeper,
                { x = MIDDLE.x + (if is_first then 0 else 1), y = MIDDLE.y },
                { asleep = true }
            )
        end
    end
    local spots = outside_cell(level)
    level.up = dice.pick(spots)
    level.grid:set(level.up.x, level.up.y, "<")
    scatter_boulders(level, spots)
end)

-- No stealth gets past the keepers.
hooks.add("moved", function()
    local level = run.level
    if level.guarded and tiles.distance(run.hero, MIDDLE) <= WALL then
        level.guarded = nil
        run.say("An alarm shrills through the cell.")
        for _, monster in level.monsters do
            if tiles.distance(monster, MIDDLE) <= FLOOR then
                monster.asleep = nil
            end
        end
    end
end)

return true
