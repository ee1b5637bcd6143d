--!strict
-- Walking to a known place, and exploring.

local ask = require("scripts/ask")
local body = require("scripts/body")
local carrying = require("scripts/carrying")
local items = require("scripts/items")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
local nearby = require("scripts/nearby")
local play = require("scripts/play")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local LOOT = '$"'
for _, class in tables.classes do
    LOOT ..= if class.glyph == "+" then "" else class.glyph
end
local KNOWN_WAYS = { over = tiles.WALKED .. LOOT, square = "+", by_memory = true }
local ANY_WAYS = { over = KNOWN_WAYS.over .. "^`", square = "+", by_memory = true }
local PLACES: { [string]: string } = {
    [">"] = ">",
    down = ">",
    stairs = ">",
    ["<"] = "<",
    up = "<",
    ["{"] = "{",
    fountain = "{",
    ["\\"] = "\\",
    throne = "\\",
    i = LOOT,
    item = LOOT,
    n = " ",
    new = " ",
}
-- Exploring finds a new goal so many times for one command. Searching the whole map for one counts as several.
local LEGS, FAR_LEG = 40, 14
local NEAR = 2

-- It goes round any monster in sight but a pet, which for that moment is remembered as a boulder.
local function clear_path(goals: { Spot }): { Spot }?
    local grid, covered = run.level.grid, {}
    for _, monster in run.level.monsters do
        if not monster.tame and monsters.is_seen(monster) then
            covered[monster] = grid:recall(monster.x, monster.y)
            grid:remember(monster.x, monster.y, "`")
        end
    end
    local path = grid:path(run.hero, goals, KNOWN_WAYS)
    for monster, glyph in covered do
        grid:remember(monster.x, monster.y, glyph)
    end
    return path
end

local function route(glyphs: string): { Spot }?
    local hero, grid = run.hero, run.level.grid
    local goals = grid:find_remembered(glyphs)
    for place = if glyphs == " " then 0 else #goals, 1, -1 do
        if tiles.distance(goals[place], hero) == 0 then
            table.remove(goals, place)
        end
    end
    -- Stairs that have been seen may since have had something dropped on them.
    local stairs = if glyphs == ">" then run.level.down elseif glyphs == "<" then run.level.up else nil
    if stairs and grid:recall(stairs.x, stairs.y) ~= " " then
        goals = { stairs }
    end
    return clear_path(goals) or grid:path(hero, goals, ANY_WAYS)
end

-- Not what the hero has left lying, nor what lies in a shop, a lair or a trap.
local function is_worth_fetching(item: any): boolean
    local grid = run.level.grid
    for _, room in run.level.rooms do
        if room.kind and tiles.contains(room, item) then
            return false
        end
    end
    return not (
            item.visited
            or item.dropped
            or item.of
            or item.kind == "boulder"
            or item.kind == "heavy iron ball"
        )
        and grid:recall(item.x, item.y) == items.kind(item).glyph
        and tiles.is(grid:get(item.x, item.y), tiles.WALKED)
        and monsters.is_free(item.x, item.y)
        and not (sight.trap_at(item) or {}).known
end

local function way_to_loot(): { Spot }?
    local hero, loot = run.hero, {}
    if hero.options.pickup and not body.has("levitation") then
        for _, item in run.level.items do
            loot[#loot + 1] = if is_worth_fetching(item) then item else nil
        end
    end
    return if #loot > 0 then clear_path(loot) else nil
end

-- In a corridor the unknown is always close, and this is far cheaper than listing all of it.
local function way_just_ahead(): { Spot }?
    local hero, grid, goals = run.hero, run.level.grid, {}
    for x = hero.x - NEAR, hero.x + NEAR do
        for y = hero.y - NEAR, hero.y + NEAR do
            local spot = { x = x, y = y }
            if tiles.contains(tiles.INSIDE, spot) and grid:recall(x, y) == " " then
                table.insert(goals, spot)
            end
        end
    end
    local path = if #goals > 0 then clear_path(goals) else nil
    return if path and #path <= NEAR then path else nil
end

-- Gives a journey its next path: to loot that has been seen, or else to the unknown.
local function plan_leg(journey: any)
    local to_loot = way_to_loot()
    local path = to_loot or way_just_ahead()
    journey.legs -= if path then 1 else FAR_LEG
    journey.path, journey.is_fetching = path or route(" ") or {}, to_loot ~= nil
end

function run.occupations.travel(doing: any)
    local hero, goal = run.hero, doing.path[#doing.path]
    if
        doing.legs > 0 and not (goal and (doing.is_fetching or run.level.grid:recall(goal.x, goal.y) == " "))
    then
        plan_leg(doing)
    end
    local spot = table.remove(doing.path, 1)
    if not spot or tiles.distance(spot, hero) ~= 1 then
        return
    end
    local trap, monster = sight.trap_at(spot), monsters.at(spot.x, spot.y)
    if monster and not monster.tame and monsters.is_seen(monster) then
        monsters.tell(monster, `is in the way, {nearby.bearing(monster)}.`)
    elseif trap and trap.known and doing.has_begun then
        run.note("A trap is in the way.")
    else
        moving.step({ x = spot.x - hero.x, y = spot.y - hero.y }, false, doing.has_begun)
        doing.has_begun = true
    end
end

-- With a threat in sight, it is one step at a time.
local function set_out(journey: any)
    if #sight.threats() > 0 then
        journey.path, journey.legs = { journey.path[1] }, 0
    end
    journey.what = "travel"
    run.hero.doing = journey
end

local function explore()
    -- Strolling on would only give it free blows.
    for _, monster in sight.threats() do
        local can_strike = #monsters.kind(monster).attacks > 0 and not (monster.frozen or monster.fleeing)
        if can_strike and minds.is_beside(monster, run.hero) then
            monsters.tell(monster, `is upon you, {nearby.bearing(monster)}. Fight it, or step away.`)
            return
        end
    end
    local journey = { legs = LEGS, path = {} :: { Spot } }
    plan_leg(journey)
    if #journey.path > 0 then
        set_out(journey)
    elseif route(">") then
        local how = if run.player:has_screen() then "Press _ and then >" else "Type 'travel down'"
        run.note(`You have seen all that you can reach. {how} for the stairs.`)
    else
        run.note("You have seen all that you can reach. Try searching at dead ends and along walls.")
    end
end

function ask.answers.travel(place: string)
    local glyphs = PLACES[place]
    if not glyphs then
        run.note("You can travel to 'down', 'up', an 'item', a 'fountain', a 'throne', or somewhere 'new'.")
        return
    elseif glyphs == " " then
        explore()
        return
    end
    local path = route(glyphs)
    if path and #path > 0 then
        set_out({ path = path, legs = 0 })
    else
        run.note(if path then "You are there already." else "You know of no way there.")
    end
end

local function is_known_floor(spot: Spot): boolean
    return tiles.contains(tiles.INSIDE, spot)
        and tiles.is(run.level.grid:recall(spot.x, spot.y), ANY_WAYS.over)
end

-- A finger is wider than a corridor, so known floor beside the spot will do.
local function way_near(spot: Spot): { Spot }?
    local goals: { Spot } = {}
    if is_known_floor(spot) then
        goals = { spot }
    else
        for _, way in tiles.WAYS do
            local beside = { x = spot.x + way.x, y = spot.y + way.y }
            if is_known_floor(beside) then
                table.insert(goals, beside)
            end
        end
    end
    return if #goals > 0 then clear_path(goals) or run.level.grid:path(run.hero, goals, ANY_WAYS) else nil
end

local function walk_to(spot: Spot)
    local hero = run.hero
    local way = tiles.way_towards(hero, spot)
    if not way then
        carrying.look_here()
        return
    end
    local is_step = tiles.distance(hero, spot) == 1
        and not tiles.is_squeeze(run.level.grid, hero, spot.x, spot.y)
    local path = if is_step then nil else way_near(spot)
    if path and #path > 0 then
        set_out({ path = path, legs = 0 })
    else
        moving.step(way)
    end
end

local function tap(text: string)
    local column, row = text:match("^(%d%d?) (%d%d?)$")
    local x, y, question = tonumber(column or ""), tonumber(row or ""), run.hero.asking
    if not (x and y and x < tables.dungeon.width and y < tables.dungeon.height) then
        run.note("Give a column and a row of the map, counted from 0.")
    elseif not question then
        walk_to({ x = x, y = y })
    elseif question.form == "direction" then
        local way = tiles.way_towards(run.hero, { x = x, y = y })
        ask.hear(if way then way.name else ".")
    elseif question.form == "spot" then
        question.x, question.y = x, y
        ask.hear(".")
    else
        question.is_new = true
    end
end

on.verb(play.command_with_text("tap", tap))
on.verb(play.command("travel", function()
    ask.key("Where to? [> down, < up, i item, { fountain, \\ throne, n somewhere new]", "travel")
end))
on.verb(play.command("explore", explore))
