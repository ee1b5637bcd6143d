--!strict
-- Magic that shows the level, and the amnesia that hides it.

local body = require("scripts/body")
local dice = require("base:library/dice")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local run = require("scripts/run")
local sight = require("scripts/sight")
local spells = require("scripts/magic/spells")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local READINGS, DUNGEON = tables.readings, tables.dungeon
local effects = magic.effects

local function report(has_found: boolean, what: string): boolean
    run.say(if has_found then `You sense {what}.` else "You listen for something, and nothing answers.")
    run.hero.wants_map = has_found or nil
    return has_found
end

local function detect_class(class: string): boolean
    return wonders.detect_items(function(item)
        return items.kind(item).class == class
    end)
end

effects["potion of monster detection"] = function()
    return report(wonders.detect_monsters(), "every creature on the level")
end

effects["potion of object detection"] = function()
    return report(wonders.detect_items(items.kind), "every object on the level")
end

effects["scroll of food detection"] = function(use)
    return if use.confused
        then report(detect_class("potion"), "things to drink")
        else report(detect_class("food"), "things to eat")
end

effects["scroll of gold detection"] = function(use)
    if not use.confused then
        return report(
            wonders.detect_items(function(item)
                return item.kind == "gold piece"
            end),
            "gold"
        )
    end
    for _, trap in run.level.traps do
        trap.known = true
    end
    report(#run.level.traps > 0, "traps")
    return false
end

-- The hero's room with its walls, or outside one all within `reach`.
local function surroundings(reach: number): Area
    for _, room in run.level.rooms do
        local walls = { x = room.x - 1, y = room.y - 1, width = room.width + 2, height = room.height + 2 }
        if tiles.contains(walls, run.hero) then
            return walls
        end
    end
    return tiles.around(run.hero, reach)
end

effects["scroll of light"] = function(use)
    run.level.grid:light(surroundings(READINGS.light_reach), not use.confused)
    run.say(
        if body.is_blind()
            then "The air changes a little on your face."
            elseif use.confused then "Darkness closes in."
            else "Light wells up all round you."
    )
    return not body.is_blind()
end

effects["wand of light"] = effects["scroll of light"]

effects["wand of secret door detection"] = function()
    local grid, area, found = run.level.grid, surroundings(READINGS.finding_reach), 0
    for _, spot in grid:find("SZC", area) do
        sight.uncover(spot)
        found += 1
    end
    for _, trap in run.level.traps do
        if not trap.known and tiles.contains(area, trap) then
            trap.known = true
            found += 1
        end
    end
    for _, monster in run.level.monsters do
        if (monster.hidden or monster.disguise) and tiles.contains(area, monster) then
            monster.hidden, monster.disguise = nil, nil
            found += 1
        end
    end
    return report(found > 0, if found == 1 then "a hidden thing nearby" else `{found} hidden things nearby`)
end

local function for_each_spot(act: (x: number, y: number) -> ())
    for y = 0, DUNGEON.height - 1 do
        for x = 0, DUNGEON.width - 1 do
            act(x, y)
        end
    end
end

effects["scroll of magic mapping"] = function(use)
    local grid = run.level.grid
    if use.confused then
        run.say("Scraps of a map drift through your mind.")
        for_each_spot(function(x, y)
            local tile = grid:get(x, y)
            if tiles.is(tile, `{tiles.FLOWN}-|`) and dice.one_in(READINGS.patchy_one_in) then
                grid:remember(x, y, tile)
            end
        end)
    else
        run.say("The whole level unrolls in your mind.")
        wonders.map_level()
    end
    run.hero.wants_map = true
    return true
end

effects["scroll of amnesia"] = function(use)
    local grid = run.level.grid
    run.say("Now, where were you? It has all gone.")
    for_each_spot(function(x, y)
        if not (use.confused and dice.one_in(READINGS.patchy_one_in)) then
            grid:remember(x, y, " ")
        end
    end)
    for _, trap in run.level.traps do
        trap.known = if grid:recall(trap.x, trap.y) == " " then nil else trap.known
    end
    local known = spells.known()
    for _ = 1, if #known > 0 then dice.d(#known) else 0 do
        spells.forget(known[#known])
    end
    return true
end

return true
