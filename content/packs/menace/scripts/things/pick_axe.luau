--!strict
-- Digging by hand. `level.dig` keeps the `effort` spent on one spot, so that disturbed work can go on.

local aiming = require("scripts/things/aiming")
local ask = require("scripts/ask")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local gear = require("scripts/gear")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local levels = require("scripts/levels")
local pack = require("scripts/pack")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local PICK = tables.tool_uses.pick

local function why_not(spot: Spot, is_down: boolean): string?
    local tile = run.level.grid:get(spot.x, spot.y)
    if is_down then
        return if body.has("levitation")
            then "You cannot reach the floor."
            elseif run.level.is_maze or not tiles.is(tile, ".#") then "The floor here is too hard to dig."
            elseif run.hero.held_by then "You are held fast."
            else nil
    elseif not tiles.contains(tiles.INSIDE, spot) then
        return "The rock there is too hard to dig."
    end
    return if tiles.is(tile, tiles.FLOWN) and not items.find_at(spot, "boulder")
        then "There is nothing there to dig."
        else nil
end

local function break_floor(spot: Spot)
    run.say("The floor gives way, and you drop through.")
    levels.make_hole(spot)
    levels.go_to(run.hero.depth + 1, "fall")
end

local function break_through(spot: Spot)
    local grid, boulder = run.level.grid, items.find_at(spot, "boulder")
    if boulder then
        items.lift(boulder)
        items.put(items.plain("rock", dice.roll(PICK.rocks)), spot)
        run.say("The boulder cracks into pieces.")
        return
    end
    local is_wall = tiles.is(grid:get(spot.x, spot.y), tiles.WALLS)
    local tile = if run.level.is_maze then "." elseif is_wall then "+" else "#"
    grid:set(spot.x, spot.y, tile)
    grid:remember(spot.x, spot.y, tile)
    run.say(`You break through the {if is_wall then "wall" else "rock"}.`)
    hooks.fire("dug", spot)
end

function run.occupations.dig()
    local dig, pick = run.level.dig, pack.weapon()
    local is_down = dig and dig.is_down
    if
        not (dig and pick and pick.kind == "pick-axe")
        or tiles.distance(dig, run.hero) ~= (if is_down then 0 else 1)
        or why_not(dig, is_down)
    then
        return
    end
    run.spend()
    dig.effort += math.max(1, dice.roll(PICK.effort) + pick.plus + body.strength_bonus().damage)
    if dig.effort >= (if is_down then PICK.down else PICK.sideways) then
        local finish: (Spot) -> () = if is_down then break_floor else break_through
        run.level.dig = nil
        finish({ x = dig.x, y = dig.y })
    end
end

function ask.answers.swing_pick(wanted: any)
    local way = aiming.actual(wanted)
    local spot, _, monster = aiming.beside(way), aiming.along(way, 1)
    local is_down, old = way.z == 1, run.level.dig
    local why = if aiming.is_here(way) and not is_down
        then "You wave the pick-axe about, to no purpose."
        else why_not(spot, is_down)
    if monster and monster.tame then
        run.say("Your pet is in the way.")
    elseif monster then
        combat.attack(monster)
    elseif why then
        run.say(why)
    else
        local goes_on = old and tiles.distance(old, spot) == 0 and old.is_down == is_down
        run.level.dig = if goes_on then old else { x = spot.x, y = spot.y, is_down = is_down, effort = 0 }
        run.say(if goes_on then "You go on digging." else "You set to work.")
        run.hero.doing = { what = "dig" }
    end
end

return function(pick: any)
    if pick.used == "wielded" or gear.wield(pick) then
        ask.direction("swing_pick")
    end
end
