--!strict
-- Teleporting at will, and turning the undead.

local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local monsters = require("scripts/monsters")
local play = require("scripts/play")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local TELEPORT, TURNING = tables.knacks.teleport, tables.knacks.turning

local function teleport()
    local hero = run.hero
    if not body.has("teleportation") then
        run.say("You do not have the knack.")
    elseif hero.level < (if hero.role == "wizard" then TELEPORT.wizard_level else TELEPORT.level) then
        run.say("You need more experience to teleport at will.")
    elseif hero.food <= TELEPORT.food or body.strength() < TELEPORT.strength then
        run.say("You are too weak or too hungry for the jump.")
    else
        hero.food -= TELEPORT.food
        run.spend()
        wonders.teleport()
    end
end

local function rebuke(monster: any)
    local level = run.hero.level
    monster.asleep = nil
    if monsters.resists(monster, level) then
        monsters.tell(monster, "stands its ground.")
    elseif level >= ((TURNING.destroys :: any)[monster.kind] or math.huge) then
        combat.kill(monster, true)
    else
        monster.fleeing = dice.roll(TURNING.scares)
        monsters.tell(monster, "shrinks from you.")
    end
end

local function turn_undead()
    local hero = run.hero
    if not body.has("turn undead") then
        run.say("Only a priest or a knight can turn the undead.")
        return
    end
    run.spend(TURNING.turns)
    if body.has("confused") then
        run.say("You muddle the words.")
        return
    end
    run.say("You speak the old words of banishing.")
    for _, monster in table.clone(run.level.monsters) :: { any } do
        local distance = tiles.distance(monster, hero)
        if
            monsters.kind(monster).is.undead
            and not monster.tame
            and distance <= TURNING.reach
            and (distance == 1 or run.level.grid:sees(monster.x, monster.y))
        then
            rebuke(monster)
        end
    end
end

on.verb(play.command("teleport", teleport))
on.verb(play.command("turn", turn_undead))
