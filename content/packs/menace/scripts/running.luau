--!strict
-- Going many steps for one command: the four kinds of run, and travel.

local ask = require("scripts/ask")
local commands = require("scripts/commands")

local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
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

local running = {}

-- The corridor's ways on, apart from the one just taken.
local function turnings(doing: any): { Spot }
    local hero, found = run.hero, {}
    for place = 1, 4 do
        local way = tiles.WAYS[place]
        if
            tiles.is(run.level.grid:get(hero.x + way.x, hero.y + way.y), "#+")
            and (way.x ~= -doing.x or way.y ~= -doing.y)
        then
            table.insert(found, way)
        end
    end
    return found
end

local function is_interesting(doing: any): boolean
    local hero, grid = run.hero, run.level.grid
    for _, way in tiles.WAYS do
        local x, y = hero.x + way.x, hero.y + way.y
        local is_behind, monster = way.x * doing.x + way.y * doing.y < 0, monsters.at(x, y)
        local is_door_ahead = grid:get(x, y) == "+"
            and (grid:get(hero.x, hero.y) == "#" or (way.x ~= 0 and way.y ~= 0))
        if
            not is_behind
            and (
                (monster and not monster.tame) or not (tiles.is(grid:recall(x, y), " ~.#-|") or is_door_ahead)
            )
        then
            return true
        end
    end
    return grid:get(hero.x, hero.y) == "+"
end

-- `stops` is "wall", "fork" or "sight". The last two follow a corridor's bends.
function commands.occupations.run(doing: any)
    local hero = run.hero
    if doing.has_begun and doing.stops ~= "wall" then
        local ways = if run.level.grid:get(hero.x, hero.y) == "#" then turnings(doing) else {}
        if is_interesting(doing) or (#ways > 1 and doing.stops == "fork") then
            return
        elseif #ways == 1 then
            doing.x, doing.y = ways[1].x, ways[1].y
        end
    end
    local trap = sight.trap_at({ x = hero.x + doing.x, y = hero.y + doing.y })
    doing.left -= 1
    if doing.left > 0 and not (doing.has_begun and trap and trap.known) then
        moving.step(doing, doing.is_careful, doing.has_begun)
        doing.has_begun = true
    end
end

function running.start(way: Spot, stops: string, is_careful: boolean?)
    run.hero.doing =
        { what = "run", x = way.x, y = way.y, stops = stops, is_careful = is_careful, left = 200 }
end

function ask.answers.prefix(way: any, key: string)
    if way.x == 0 and way.y == 0 then
        run.note("That is no way to go.")
    elseif key == "m" then
        moving.step(way, true)
    else
        running.start(way, if key == "M" then "wall" elseif key == "g" then "fork" else "sight", key == "M")
    end
end

for _, key in { "m", "M", "g", "G" } do
    commands.add({
        keys = { key },
        word = if key == "G" then "run" else nil,
        act = function()
            ask.direction("prefix", key)
        end,
    })
end

local function route(glyphs: string): { Spot }?
    local hero, grid, goals = run.hero, run.level.grid, {}
    for _, spot in grid:find_remembered(glyphs) do
        if spot.x ~= hero.x or spot.y ~= hero.y then
            table.insert(goals, spot)
        end
    end
    -- Stairs that have been seen may since have had something dropped on them.
    local stairs = if glyphs == ">" then run.level.down elseif glyphs == "<" then run.level.up else nil
    if stairs and grid:recall(stairs.x, stairs.y) ~= " " then
        goals = { stairs }
    end
    return grid:path(hero, goals, KNOWN_WAYS) or grid:path(hero, goals, ANY_WAYS)
end

function commands.occupations.travel(doing: any)
    local hero, grid = run.hero, run.level.grid
    local goal = doing.path[#doing.path]
    if doing.glyphs == " " and (not goal or grid:recall(goal.x, goal.y) ~= " ") and doing.legs > 0 then
        doing.path, doing.legs = route(" ") or {}, doing.legs - 1
    end
    local spot = table.remove(doing.path, 1)
    local trap = spot and sight.trap_at(spot)
    if spot and trap and trap.known and doing.has_begun then
        run.note("A trap is in the way.")
    elseif spot and tiles.distance(spot, hero) == 1 then
        moving.step({ x = spot.x - hero.x, y = spot.y - hero.y }, false, doing.has_begun)
        doing.has_begun = true
    end
end

function ask.answers.travel(place: string)
    local glyphs = PLACES[place]
    local path = glyphs and route(glyphs)
    if not glyphs then
        run.note("You can travel to 'down', 'up', an 'item', a 'fountain', a 'throne', or somewhere 'new'.")
    elseif not path then
        run.note(
            if glyphs == " "
                then "You have seen all that you can reach. Try searching at dead ends and along walls."
                else "You know of no way there."
        )
    elseif #path == 0 then
        run.note("You are there already.")
    else
        -- With a threat in sight, it is one step at a time.
        local is_wary = sight.threats() > 0
        run.hero.doing = {
            what = "travel",
            glyphs = glyphs,
            path = if is_wary then { path[1] } else path,
            legs = if is_wary then 0 else 12,
        }
    end
end

commands.add({
    keys = { "_" },
    word = "travel",
    act = function()
        ask.key("Where to? [> down, < up, i item, { fountain, \\ throne, n somewhere new]", "travel")
    end,
})
commands.add({
    keys = { "o" },
    word = "explore",
    act = function()
        ask.answers.travel("new")
    end,
})

return running
