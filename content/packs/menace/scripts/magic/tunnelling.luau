--!strict
-- Digging by magic.

local aiming = require("scripts/things/aiming")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local levels = require("scripts/levels")
local magic = require("scripts/magic/magic")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local DIGGING = tables.zapping.digging

local function dig_out_of(monster: any)
    run.say("You bore a way out of its belly, and tumble into the open.")
    monster.hp, run.hero.swallowed = 1, nil
    sight.look()
end

local function dig_up()
    run.say("A rock comes out of the ceiling, and lands on your head.")
    items.put(items.plain("rock"), run.hero)
    body.hurt(
        if pack.worn("helmet") then DIGGING.on_helmet else dice.roll(DIGGING.falling_rock),
        "a falling rock"
    )
end

local function dig_down()
    local hero, level = run.hero, run.level
    local spot = { x = hero.x, y = hero.y }
    if level.is_maze or not tiles.is(level.grid:get(spot.x, spot.y), ".#") then
        run.say("Chips fly, but the floor here is too hard to dig.")
        return
    end
    levels.make_hole(spot)
    if body.has("levitation") or hero.held_by then
        run.say("A hole opens in the floor below you.")
    else
        run.say(`A hole opens in the floor, and you drop to level {hero.depth + 1}.`)
        levels.go_to(hero.depth + 1, "fall")
    end
end

-- A maze's walls are so hard that one uses it up.
local function dig_along(way: Spot): boolean
    local grid, is_maze, has_dug = run.level.grid, run.level.is_maze, false
    for step = 1, dice.roll(DIGGING.reach) do
        local spot = { x = run.hero.x + step * way.x, y = run.hero.y + step * way.y }
        local tile = grid:get(spot.x, spot.y)
        if not tiles.contains(tiles.INSIDE, spot) or (is_maze and has_dug) then
            break
        elseif not tiles.is(tile, tiles.FLOWN) then
            -- A door could not be walked through on a slant.
            local is_door = tiles.is(tile, tiles.WALLS) and (way.x == 0 or way.y == 0)
            grid:set(spot.x, spot.y, if is_maze then "." elseif is_door then "+" else "#")
            hooks.fire("dug", spot)
            has_dug = true
        end
    end
    if has_dug then
        run.say("Stone crumbles away before you.")
    end
    return has_dug
end

magic.effects["wand of digging"] = function(use)
    local swallower = monsters.with_id(run.hero.swallowed)
    if swallower then
        dig_out_of(swallower)
    elseif use.way.z then
        local dig: () -> () = if use.way.z > 0 then dig_down else dig_up
        dig()
    else
        return not aiming.is_here(use.way) and dig_along(use.way)
    end
    return true
end

return true
