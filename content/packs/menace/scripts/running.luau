--!strict
-- The four kinds of run, and the step that picks nothing up.

local ask = require("scripts/ask")
local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local running = {}

-- The corridor's ways on, apart from the one just taken.
local function turnings(doing: any): { Spot }
    local hero = run.hero
    local found: { Spot } = {}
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
function run.occupations.run(doing: any)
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

return running
