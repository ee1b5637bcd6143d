--!strict
-- Monsters with their own ways of getting about.

local beast = require("scripts/beasts/beast")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local TRICKS = tables.beast_tricks
local DUG: { [string]: string } = { [" "] = "#", C = "#", ["-"] = "+", ["|"] = "+", S = "+", Z = "+" }

local function is_on_trail(monster: any): boolean
    return run.level.grid:steps(monster.x, monster.y) ~= nil
end

-- Away from the hero's side, or to it.
beast.on("tengu", "turn", function(monster: any): boolean
    if monster.peaceful or not is_on_trail(monster) or not dice.one_in(TRICKS.tengu_one_in) then
        return false
    elseif monster.fleeing or minds.is_beside(monster, run.hero) then
        monsters.show(monster, "blinks away.")
        wonders.teleport_monster(monster)
        return true
    end
    local spot = monsters.free_spot(run.hero)
    if spot then
        monsters.move(monster, spot.x, spot.y)
        monsters.show(monster, "pops out of the air!")
    end
    return true
end)

beast.on("unicorn", "turn", function(monster: any): boolean
    if is_on_trail(monster) and not monster.confused then
        minds.flee(monster)
    else
        minds.wander(monster)
    end
    return true
end)

-- The walls of mazes, shops, vaults and other special rooms are too hard.
local function is_soft(spot: Spot): boolean
    for _, room in run.level.rooms do
        local walls = { x = room.x - 1, y = room.y - 1, width = room.width + 2, height = room.height + 2 }
        if room.kind and tiles.contains(walls, spot) then
            return false
        end
    end
    return not run.level.is_maze and tiles.contains(tiles.INSIDE, spot)
end

-- Never on a slant, so that its tunnel can be walked.
beast.on("rock mole", "turn", function(monster: any): boolean
    local grid, east, south = run.level.grid, run.hero.x - monster.x, run.hero.y - monster.y
    if monster.fleeing or monster.peaceful or tiles.distance(monster, run.hero) > tables.wildlife.scent then
        return false
    end
    local spot = if math.abs(east) >= math.abs(south)
        then { x = monster.x + math.sign(east), y = monster.y }
        else { x = monster.x, y = monster.y + math.sign(south) }
    local dug = DUG[grid:get(spot.x, spot.y)]
    if dug and not minds.is_beside(monster, run.hero) and is_soft(spot) then
        grid:set(spot.x, spot.y, dug)
        if dug == "+" then
            run.say("Something gnaws through a wall.")
        end
        hooks.fire("dug", spot)
    elseif is_on_trail(monster) then
        return false
    end
    local is_open = minds.can_step(monster, spot.x, spot.y)
    if is_open then
        minds.step(monster, spot.x, spot.y)
    end
    return is_open
end)

return true
