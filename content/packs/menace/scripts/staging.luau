--!strict
-- The admins' `stage` command, which play scripts set their scenes with.

local ask = require("scripts/ask")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local levels = require("scripts/levels")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local wonders = require("scripts/wonders")
local words = require("base:library/words")

local HORDE = 40
local ARENA = { x = 10, y = 5, width = 21, height = 11 }
local USAGE = "stage arena | strip | give ITEM | put ITEM | monster NAME | horde NAME | health HP | trap KIND | tile GLYPH | level DEPTH | reveal. "
    .. "End with 'at EAST SOUTH' to place something away from you."

-- Each says whether it understood. Other parts may add more.
local scenes: { [string]: (text: string, spot: Spot) -> any } = {}

-- An empty, lit room in place of the level, with the hero in its middle at 20, 10.
function scenes.arena()
    local level = table.clone(run.level)
    for field in level do
        level[field] = if field == "depth" then level.depth else nil
    end
    level.grid, level.monsters, level.items, level.traps =
        game.new_grid(tables.dungeon.width, tables.dungeon.height), {}, {}, {}
    level.rooms, level.up, level.down =
        { table.clone(ARENA) }, { x = ARENA.x, y = ARENA.y }, { x = ARENA.x + 1, y = ARENA.y }
    level.rooms[1].doors, level.is_staged = {}, true
    level.grid:build_room(ARENA)
    level.grid:light(
        { x = ARENA.x - 1, y = ARENA.y - 1, width = ARENA.width + 2, height = ARENA.height + 2 },
        true
    )
    level.grid:set(level.up.x, level.up.y, "<")
    level.grid:set(level.down.x, level.down.y, ">")
    run.level, run.hero.x, run.hero.y = level, 20, 10
    run.player:set_volume(`level{level.depth}`, level)
    return true
end

function scenes.strip()
    run.hero.pack = {}
    pack.refit()
    return true
end

local function item_named(text: string): any
    local of = text:match("^(.*) corpse$")
    return if of and kinds.monsters[of]
        then { kind = "corpse", count = 1, of = of, made = run.hero.turn }
        else wonders.item_named(text)
end

function scenes.give(text)
    local item = item_named(text)
    item = item and pack.add(item)
    if item and item.letter then
        run.note(naming.entry(item))
    end
    return item
end

function scenes.put(text, spot)
    local item = item_named(text)
    return item and items.put(item, spot)
end

function scenes.monster(text, spot)
    return kinds.monsters[text] and monsters.make(text, spot)
end

function scenes.trap(text, spot)
    local is_known = false
    for _, kind in (tables :: any).traps or {} do
        is_known = is_known or kind.name == text
    end
    if is_known then
        table.insert(run.level.traps, { kind = text, x = spot.x, y = spot.y })
    end
    return is_known
end

function scenes.tile(text, spot)
    local is_tile = text == "rock" or text:match("^[!-~]$") ~= nil
    if is_tile then
        run.level.grid:set(spot.x, spot.y, if text == "rock" then " " else text)
    end
    return is_tile
end

function scenes.level(text)
    local depth = tonumber(text:match("^[1-9]%d?$") or "")
    if depth then
        levels.go_to(depth, "stairs")
    end
    return depth
end

function scenes.health(text)
    local hp = tonumber(text:match("^[1-9]%d?%d?%d?%d?%d?$") or "")
    if hp then
        run.hero.hp, run.hero.max_hp = hp, hp
    end
    return hp
end

-- Forty of a kind, awake, all over the level.
function scenes.horde(text)
    for _ = 1, if kinds.monsters[text] then HORDE else 0 do
        monsters.make(text, nil, { asleep = false })
    end
    return kinds.monsters[text]
end

function scenes.reveal()
    wonders.map_level()
    for _, item in run.hero.pack do
        wonders.reveal(item)
    end
    return true
end

function ask.answers.stage(line: string)
    local text, east, south = line:match("^(.*%S)%s+at%s+(%-?%d%d?)%s+(%-?%d%d?)$")
    local scene, rest = words.first(text or line)
    local spot =
        { x = run.hero.x + (tonumber(east or "") or 0), y = run.hero.y + (tonumber(south or "") or 0) }
    if not (scenes[scene] and scenes[scene](rest, spot)) then
        run.note(`That cannot be staged. {USAGE}`)
    end
end

return scenes
