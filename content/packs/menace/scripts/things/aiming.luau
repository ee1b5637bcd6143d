--!strict
-- What lies in a direction.

local body = require("scripts/body")
local dice = require("base:library/dice")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local aiming = {}

-- Up, down or at oneself.
function aiming.is_here(way: Spot): boolean
    return way.x == 0 and way.y == 0
end

-- The way that it really goes, since a confused hero aims badly.
function aiming.actual(way: any): any
    if body.has("confused") and not aiming.is_here(way) and dice.one_in(tables.throwing.astray_one_in) then
        return dice.pick(tiles.WAYS)
    end
    return way
end

function aiming.beside(way: Spot): Spot
    return { x = run.hero.x + way.x, y = run.hero.y + way.y }
end

-- Follows `count` steps until a wall or a monster. Returns where it stopped, and the monster.
function aiming.follow(count: number, step: (number) -> Spot): (Spot, any)
    local spot = { x = run.hero.x, y = run.hero.y }
    local swallower = run.hero.swallowed and monsters.with_id(run.hero.swallowed)
    if swallower then
        return spot, swallower
    end
    for place = 1, count do
        local way = step(place)
        local x, y = spot.x + way.x, spot.y + way.y
        local monster = monsters.at(x, y)
        if not tiles.is(run.level.grid:get(x, y), tiles.FLOWN) then
            break
        elseif monster then
            return { x = x, y = y }, monster
        end
        spot = { x = x, y = y }
    end
    return spot, nil
end

function aiming.along(way: Spot, reach: number): (Spot, any)
    return aiming.follow(reach, function()
        return way
    end)
end

return aiming
