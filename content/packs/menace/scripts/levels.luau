--!strict
-- Going from level to level.

local body = require("scripts/body")
local dig = require("scripts/digging")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local OPEN_WAYS = { over = tiles.FLOWN, square = "+" }
local ALL_WAYS = { over = tiles.FLOWN .. "SZC", square = "+SZ" }

local levels = {}

-- Any free floor outside special rooms.
function levels.landing(): Spot
    local spot = nil
    for _ = 1, 50 do
        spot = monsters.free_spot()
        local is_plain = spot ~= nil
        for _, room in run.level.rooms do
            is_plain = is_plain and not (spot and room.kind and tiles.contains(room, spot))
        end
        if is_plain then
            break
        end
    end
    return spot or run.level.up
end

-- Digs a trapdoor, in place of any trap that was there.
function levels.make_hole(spot: Spot)
    local old = sight.trap_at(spot)
    if old then
        items.take(run.level.traps, old)
    end
    table.insert(run.level.traps, { kind = "trapdoor", x = spot.x, y = spot.y, known = true })
    hooks.fire("dug", spot)
end

-- Wherever the hero arrives, some other room can be reached without searching.
local function show_way_out(spot: Spot)
    local grid, others, is_in_room = run.level.grid, {}, false
    for _, room in run.level.rooms do
        if tiles.contains(room, spot) then
            is_in_room = not room.kind
        else
            table.insert(others, room)
        end
    end
    if not is_in_room or grid:path(spot, others, OPEN_WAYS) then
        return
    end
    for _, step in grid:path(spot, others, ALL_WAYS) or {} :: { Spot } do
        local tile = tiles.SECRETS[grid:get(step.x, step.y)]
        if tile then
            grid:set(step.x, step.y, tile)
        end
    end
end

-- `by` is "stairs", or anything else for a landing by chance.
function levels.go_to(wanted: number, by: string)
    local hero = run.hero
    local depth, came_down, companions = math.min(wanted, tables.dungeon.deepest), wanted > hero.depth, {}
    if depth < 1 then
        run.finish("escaped", "escaped the dungeon")
        return
    elseif run.level then
        -- A listener may move monsters from the level to `companions`.
        hooks.fire("leaving_level", companions, by)
    end
    hero.depth, hero.deepest, hero.x, hero.y = depth, math.max(hero.deepest, depth), -1, -1
    hero.trapped, hero.held_by, hero.swallowed = nil, nil, nil
    run.disturb()
    run.level = run.player:volume(`level{depth}`)
    if not run.level then
        dig(depth)
    end
    local spot = by == "stairs" and (if came_down then run.level.up else run.level.down) or levels.landing()
    local squatter = monsters.at(spot.x, spot.y)
    hero.x, hero.y = spot.x, spot.y
    show_way_out(spot)
    if squatter then
        monsters.remove(squatter)
        table.insert(companions, squatter)
    end
    for _, companion in companions do
        if not monsters.place(companion, spot) then
            monsters.place(companion)
        end
    end
    sight.look()
    if depth >= tables.dungeon.hell_depth and not body.has("fire resistance") then
        run.say("This is Hell, and it is every bit as hot as they say.")
        body.kill("burned up in Hell")
    end
    hooks.fire("entered_level")
end

return levels
