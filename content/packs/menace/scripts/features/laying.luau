--!strict
-- Putting traps and fountains on a new level.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local TRAPPING = tables.trapping
local TRIES = 10

local laying = {}

-- The stairs end where the mazes begin, and so do trapdoors.
function laying.has_level_below(): boolean
    return run.level.depth < tables.dungeon.amulet_depth
end

local function is_special(spot: Spot): boolean
    for _, room in run.level.rooms do
        if room.kind and tiles.contains(room, spot) then
            return true
        end
    end
    return false
end

local function bare_floor(area: Area?): Spot?
    for _ = 1, TRIES do
        local spot = run.level.grid:pick(".", area)
        if
            spot
            and monsters.is_free(spot.x, spot.y)
            and not (sight.trap_at(spot) or is_special(spot) or items.find_at(spot, "boulder"))
        then
            return spot
        end
    end
    return nil
end

local function any_kind(): string
    local names = {}
    for _, kind in tables.traps do
        if kind.depth <= run.level.depth and (kind.name ~= "trapdoor" or laying.has_level_below()) then
            table.insert(names, kind.name)
        end
    end
    return dice.pick(names)
end

local function lay_trap(area: Area?)
    local name, spot = any_kind(), bare_floor(area)
    if not spot then
        return
    elseif name == "mimic" then
        monsters.make("mimic", spot, { disguise = dice.weighted(tables.classes).glyph })
        return
    elseif name == "web" then
        monsters.make("giant spider", spot, { asleep = true })
    end
    table.insert(run.level.traps, { kind = name, x = spot.x, y = spot.y })
end

local function furnish_room(room: Area)
    local spot = if dice.one_in(tables.fountains.room_one_in) then bare_floor(room) else nil
    if spot then
        run.level.grid:set(spot.x, spot.y, "{")
    end
    for _ = 1, TRAPPING.room.most do
        if
            not dice.one_in(math.max(1, TRAPPING.room.one_in - run.level.depth // TRAPPING.room.depths_each))
        then
            break
        end
        lay_trap(room)
    end
end

function laying.furnish(level: any)
    if level.is_maze then
        for _ = 1, dice.roll(TRAPPING.maze) do
            lay_trap(nil)
        end
        return
    end
    for _, room in level.rooms do
        if not room.kind then
            furnish_room(room)
        end
    end
end

hooks.add("level_stocked", laying.furnish)

return laying
