--!strict
-- What the hero sees and remembers of the level.

local body = require("scripts/body")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local sight = {}

function sight.remember_item(item: any)
    run.level.grid:remember(item.x, item.y, items.kind(item).glyph)
end

-- A trap has `kind`, `x` and `y`, and is `known` once found.
function sight.trap_at(spot: Spot): any
    for _, trap in run.level.traps do
        if trap.x == spot.x and trap.y == spot.y then
            return trap
        end
    end
    return nil
end

-- Makes a secret door or corridor plain, and returns its tile. Nothing if there is none there.
function sight.uncover(spot: Spot): string?
    local grid = run.level.grid
    local tile = tiles.SECRETS[grid:get(spot.x, spot.y)]
    if tile then
        grid:set(spot.x, spot.y, tile)
        grid:remember(spot.x, spot.y, tile)
    end
    return tile
end

-- Call it whenever the hero or the map has changed, before asking what is seen.
function sight.look()
    local hero, level = run.hero, run.level
    local grid, is_blind = level.grid, body.is_blind() or hero.swallowed
    grid:look(if is_blind then nil else hero, tiles.CLEAR, 1)
    grid:memorise(tiles.GUISES)
    if is_blind then
        grid:remember(hero.x, hero.y, grid:get(hero.x, hero.y))
    end
    for _, trap in level.traps do
        if trap.known then
            grid:remember(trap.x, trap.y, "^")
        end
    end
    for _, item in level.items do
        if grid:sees(item.x, item.y) then
            sight.remember_item(item)
        end
    end
    for _, monster in level.monsters do
        if monster.disguise and grid:sees(monster.x, monster.y) then
            grid:remember(monster.x, monster.y, monster.disguise)
        end
    end
end

-- Those in sight that mean harm and are not asleep.
function sight.threats(): { any }
    local found = {}
    for _, monster in run.level.monsters do
        if not (monster.peaceful or monster.tame or monster.asleep) and monsters.is_seen(monster) then
            table.insert(found, monster)
        end
    end
    return found
end

return sight
