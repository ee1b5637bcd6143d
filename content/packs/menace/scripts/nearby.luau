--!strict
-- The map in words, for a screen reader.

local items = require("scripts/items")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local FEATURES: { [string]: string } = {
    [">"] = "stairs down",
    ["<"] = "stairs up",
    ["+"] = "door",
    ["{"] = "fountain",
    ["\\"] = "throne",
    ["^"] = "trap",
}

local nearby = {}

-- "2 north 3 east".
function nearby.bearing(spot: Spot): string
    local east, south, parts = spot.x - run.hero.x, spot.y - run.hero.y, {}
    if south ~= 0 then
        table.insert(parts, `{math.abs(south)} {if south < 0 then "north" else "south"}`)
    end
    if east ~= 0 then
        table.insert(parts, `{math.abs(east)} {if east < 0 then "west" else "east"}`)
    end
    return if #parts == 0 then "here" else table.concat(parts, " ")
end

local function nearest(sights: { any }, most: number): string
    table.sort(sights, function(one, other)
        return tiles.distance(one.spot, run.hero) < tiles.distance(other.spot, run.hero)
    end)
    local told = {}
    for place = 1, math.min(#sights, most) do
        told[place] = `{words.capital(sights[place].name)}, {nearby.bearing(sights[place].spot)}. `
    end
    return table.concat(told) .. (if #sights > most then `{#sights - most} more. ` else "")
end

-- After a step it tells what is in sight, in brief. With `whole`, it adds all that is remembered.
function nearby.describe(whole: boolean?): string
    local hero, grid, living, things, open = run.hero, run.level.grid, {}, {}, {}
    for _, monster in run.level.monsters do
        if monsters.is_seen(monster) or hero.sensed_on == hero.commands then
            local name = if monster.tame
                then monsters.the(monster)
                else (if monster.peaceful then "peaceful " else "") .. monster.kind
            table.insert(living, { spot = monster, name = name })
        end
    end
    for _, item in run.level.items do
        if grid:sees(item.x, item.y) or (whole and grid:recall(item.x, item.y) == items.kind(item).glyph) then
            table.insert(things, { spot = item, name = naming.full(item) })
        end
    end
    for _, spot in grid:find_remembered("<>+{\\^") do
        if whole or grid:sees(spot.x, spot.y) then
            table.insert(things, { spot = spot, name = FEATURES[grid:recall(spot.x, spot.y)] })
        end
    end
    for _, way in tiles.WAYS do
        local x, y = hero.x + way.x, hero.y + way.y
        if tiles.is(grid:get(x, y), tiles.WALKED) and not tiles.is_squeeze(grid, hero, x, y) then
            table.insert(open, way.name)
        end
    end
    local tile = grid:get(hero.x, hero.y)
    local place = if tile == "#"
        then "Corridor"
        elseif tile == "+" then "Doorway"
        elseif run.level.is_maze then "Maze"
        else "Room"
    local cursor = if hero.asking and hero.asking.form == "spot"
        then `Cursor {nearby.bearing(hero.asking)}. `
        else ""
    return `{cursor}{nearest(living, if whole then 20 else 4)}{place}, open {if #open == 8
        then "all round"
        else words.listed(open)}. ` .. nearest(things, if whole then 30 else 3) .. (if whole
        then `Level {hero.depth}, {hero.hp} of {hero.max_hp} hit points.`
        else "")
end

return nearby
