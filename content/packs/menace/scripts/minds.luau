--!strict
-- What an ordinary monster does with its turn.

local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local WILD, WAYS = tables.wildlife, tiles.WAYS
local COUNTED = { "frozen", "fleeing", "confused", "blind" }
local GROUNDS: { [string]: { [string]: boolean } } = { walked = {}, flown = {}, swum = { ["}"] = true } }
for tile in tiles.FLOWN:gmatch(".") do
    GROUNDS.walked[tile or ""], GROUNDS.flown[tile or ""] = tile ~= "}", true
end

local minds = {}

function minds.can_step(monster: any, x: number, y: number): boolean
    local grid, is = run.level.grid, monsters.kind(monster).is
    return GROUNDS[if is.swims then "swum" elseif is.flies then "flown" else "walked"][grid:get(x, y)] == true
        and monsters.is_free(x, y)
        and not tiles.is_squeeze(grid, monster, x, y)
end

function minds.step(monster: any, x: number, y: number)
    monsters.move(monster, x, y)
    hooks.fire("monster_stepped", monster)
end

function minds.wander(monster: any)
    local way = WAYS[1 + random(#WAYS)]
    if minds.can_step(monster, monster.x + way.x, monster.y + way.y) then
        minds.step(monster, monster.x + way.x, monster.y + way.y)
    end
end

-- Takes the step that `cost` likes best, if it beats standing still. Says whether it moved.
function minds.step_by(monster: any, cost: (x: number, y: number) -> number?): boolean
    local best, least = nil, cost(monster.x, monster.y) or math.huge
    for _, way in WAYS do
        local here = cost(monster.x + way.x, monster.y + way.y)
        if here and here < least and minds.can_step(monster, monster.x + way.x, monster.y + way.y) then
            best, least = way, here
        end
    end
    if best then
        minds.step(monster, monster.x + best.x, monster.y + best.y)
    end
    return best ~= nil
end

-- In a straight line, as far as walls allow.
function minds.approach(monster: any, goal: Spot): boolean
    return minds.step_by(monster, function(x, y)
        return (x - goal.x) ^ 2 + (y - goal.y) ^ 2
    end)
end

local function steps_to_hero(x: number, y: number): number?
    return run.level.grid:steps(x, y)
end

-- By the shortest way, if it is near enough to follow the trail.
function minds.chase(monster: any): boolean
    return minds.step_by(monster, steps_to_hero)
end

function minds.flee(monster: any): boolean
    local hero = run.hero
    return minds.step_by(monster, function(x, y)
        return -((x - hero.x) ^ 2 + (y - hero.y) ^ 2)
    end)
end

function minds.is_beside(monster: any, other: Spot): boolean
    return tiles.distance(monster, other) <= 1
        and not tiles.is_squeeze(run.level.grid, monster, other.x, other.y)
end

-- Once a turn, whatever its speed.
function minds.tend(monster: any)
    for _, state in COUNTED do
        if monster[state] then
            monster[state] = if monster[state] > 1 then monster[state] - 1 else nil
        end
    end
    if
        monster.hp < monster.max_hp
        and (run.hero.turn % 20 == 0 or (monsters.kind(monster).is.regenerates and not monster.cancelled))
    then
        monster.hp += 1
    end
end

local function stirs(monster: any): boolean
    local is_loud = body.has("aggravate monster")
    return run.level.grid:sees(monster.x, monster.y)
        and (is_loud or (not body.has("stealth") and dice.one_in(WILD.waking_one_in)))
end

-- A second action in one turn is only a step, so `may_attack` is false.
function minds.act(monster: any, may_attack: boolean)
    if monster.asleep then
        monster.asleep = not stirs(monster) or nil
        return
    elseif monster.frozen or monster.disguise then
        return
    elseif
        hooks.fire("monster_turn", monster, may_attack) or monsters.special(monster, "turn", may_attack)
    then
        return
    end
    local hero = run.hero
    local is_near = not monster.peaceful and minds.is_beside(monster, hero)
    if is_near and not monster.fleeing and hooks.fire("scares", monster) then
        monster.fleeing = dice.d(10)
    end
    local is_lost = not is_near
        and not monster.fleeing
        and (
            not steps_to_hero(monster.x, monster.y)
            or ((monster.blind or body.has("invisible")) and dice.one_in(3))
        )
    if
        is_lost
        or monster.confused
        or monster.peaceful
        or (not is_near and monsters.kind(monster).is.erratic and dice.one_in(3))
    then
        minds.wander(monster)
    elseif monster.fleeing then
        if not minds.flee(monster) and is_near and may_attack and not hooks.fire("scares", monster) then
            combat.assault(monster)
        end
    elseif is_near then
        if may_attack then
            combat.assault(monster)
        end
    else
        minds.chase(monster)
    end
end

return minds
