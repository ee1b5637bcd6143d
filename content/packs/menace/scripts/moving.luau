--!strict
-- Steps, stairs and searching.

local ask = require("scripts/ask")
local body = require("scripts/body")
local carrying = require("scripts/carrying")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local levels = require("scripts/levels")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local FINDING = tables.dungeon.finding
local moving = {}

-- Puts the hero on a spot, however they came, and does what the spot does.
function moving.arrive(spot: Spot, is_careful: boolean?)
    local hero, level, from = run.hero, run.level, { x = run.hero.x, y = run.hero.y }
    hero.x, hero.y, hero.trapped, hero.held_by = spot.x, spot.y, nil, nil
    sight.look()
    hooks.fire("moved", from)
    if run.level == level and not hero.fate and hero.x == spot.x and hero.y == spot.y then
        carrying.notice(hero.options.pickup and not is_careful)
    end
end

local function push(boulder: any, way: Spot): boolean
    local grid, beyond = run.level.grid, { x = boulder.x + way.x, y = boulder.y + way.y }
    local tile = grid:get(beyond.x, beyond.y)
    if
        not tiles.is(tile, tiles.FLOWN)
        or monsters.at(beyond.x, beyond.y)
        or items.find_at(beyond, "boulder")
    then
        run.say("The boulder will not move.")
        return false
    end
    items.lift(boulder)
    if tile == "}" then
        grid:set(beyond.x, beyond.y, ".")
        run.say("The boulder fills the pool.")
    else
        items.put(boulder, beyond)
        run.say("You heave the boulder along.")
    end
    return true
end

function ask.answers.attack(agrees: boolean, id: number)
    local monster = monsters.with_id(id)
    if agrees and monster then
        combat.attack(monster)
    end
end

-- Says whether that was the end of the step.
local function meet(monster: any, is_running: boolean): boolean
    local hero, is_known = run.hero, monsters.is_seen(monster)
    if monster.tame and is_known and hero.options.confirm and not hero.trapped and not hero.held_by then
        monsters.move(monster, hero.x, hero.y)
        return false
    elseif is_running then
        run.disturb()
    elseif monster.disguise or monster.hidden then
        monster.disguise, monster.hidden = nil, nil
        run.say(`Wait! That is {monsters.a(monster)}!`)
        monsters.special(monster, "unmasked")
        run.spend()
    elseif monster.peaceful and is_known and hero.options.confirm then
        ask.yes(`Really attack {monsters.the(monster)}?`, "attack", monster.id)
    else
        combat.attack(monster)
    end
    return true
end

function ask.answers.wade(agrees: boolean, spot: Spot)
    if agrees then
        run.spend()
        moving.arrive(spot)
    end
end

-- `is_careful` picks nothing up, and `is_running` attacks nothing.
function moving.step(wanted: Spot, is_careful: boolean?, is_running: boolean?)
    local hero, grid = run.hero, run.level.grid
    local way = if body.has("confused") and dice.one_in(2) then dice.pick(tiles.WAYS) else wanted
    local spot = { x = hero.x + way.x, y = hero.y + way.y }
    local tile, monster =
        grid:get(spot.x, spot.y), monsters.with_id(hero.swallowed) or monsters.at(spot.x, spot.y)
    local is_squeeze = not hero.swallowed and tiles.is_squeeze(grid, hero, spot.x, spot.y)
    if monster and not monster.tame and not is_squeeze and meet(monster, is_running == true) then
        return
    elseif hooks.fire("before_step", spot) then
        run.disturb()
        return
    elseif is_squeeze or not tiles.is(tile, tiles.FLOWN) then
        if body.is_blind() and not is_squeeze then
            grid:remember(spot.x, spot.y, if tiles.is(tile, tiles.WALLS) then "-" else "~")
        end
        run.disturb()
        if not is_running and not run.player:has_screen() then
            run.note(
                if is_squeeze then "You cannot go through a door on a slant." else "You cannot go that way."
            )
        end
        return
    elseif tile == "}" and not body.has("levitation") and not body.is_blind() and way == wanted then
        ask.yes("That is deep water. Really step in?", "wade", spot)
        return
    end
    local boulder = items.find_at(spot, "boulder")
    if
        (boulder and not push(boulder, way))
        or (monster and monster.tame and meet(monster, is_running == true))
    then
        return
    end
    run.spend()
    moving.arrive(spot, is_careful)
end

hooks.add("each_turn", function()
    local hero = run.hero
    if run.level.grid:get(hero.x, hero.y) == "}" and not body.has("levitation") then
        run.say("You sink like a stone.")
        body.kill("drowned in a pool")
    end
end)

function moving.search()
    local hero, grid = run.hero, run.level.grid
    for _, spot in grid:find("SZC", tiles.around(hero, 1)) do
        if dice.one_in(FINDING.doors_one_in) then
            run.say(`You find a hidden {if sight.uncover(spot) == "+" then "door" else "passage"}.`)
        end
    end
    for _, trap in run.level.traps do
        if not trap.known and tiles.distance(trap, hero) <= 1 and dice.one_in(FINDING.traps_one_in) then
            trap.known = true
            run.say(`You find {words.a(trap.kind)}.`)
        end
    end
    for _, way in tiles.WAYS do
        local monster = monsters.at(hero.x + way.x, hero.y + way.y)
        if monster and (monster.disguise or monster.hidden) then
            monster.disguise, monster.hidden = nil, nil
            run.say(`You find {monsters.a(monster)}.`)
        end
    end
end

function ask.answers.escape(agrees: boolean)
    if agrees then
        levels.go_to(0, "stairs")
    end
end

-- Stairs that have been seen can be travelled to, which a newcomer would not guess.
local function tell_no_stairs(word: string, tile: string)
    local stairs = run.level[word]
    local is_known = stairs and run.level.grid:recall(stairs.x, stairs.y) == tile
    local how = if run.player:has_screen() then `Press _ and then {tile}` else `Type 'travel {word}'`
    run.say(`There are no stairs {word} here.{if is_known then ` {how} to walk to them.` else ""}`)
end

function moving.climb(change: number)
    local hero, tile = run.hero, if change > 0 then ">" else "<"
    if run.level.grid:get(hero.x, hero.y) ~= tile then
        tell_no_stairs(if change > 0 then "down" else "up", tile)
    elseif hero.held_by or hero.swallowed then
        run.say("You are held fast.")
    elseif change > 0 and body.has("levitation") then
        run.say("You are floating high above the stairs.")
    elseif change < 0 and body.load() > body.capacity() then
        run.say("Your load is too heavy to climb with.")
    elseif hero.depth + change == 0 and not body.has("Amulet of Yendor") then
        ask.yes("Leaving the dungeon ends this run. Really go?", "escape")
    else
        run.spend()
        levels.go_to(hero.depth + change, "stairs")
        if not hero.fate then
            run.note(`You climb {if change > 0 then "down" else "up"} to level {hero.depth}.`)
        end
    end
end

return moving
