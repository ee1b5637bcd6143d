--!strict
-- Words that a player brings from town.

local carrying = require("scripts/carrying")
local display = require("scripts/display")
local identity = require("scripts/interface/identity")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
local play = require("scripts/play")
local run = require("scripts/run")

-- Asleep or not, but never the peaceful. One that can strike back comes first.
local function foe_beside(name: string): any
    local found = nil
    for _, monster in run.level.monsters do
        if
            not (monster.peaceful or monster.tame)
            and monsters.is_seen(monster)
            and minds.is_beside(monster, run.hero)
            and monster.kind:lower():find(name, 1, true)
        then
            if #monsters.kind(monster).attacks > 0 and not monster.asleep then
                return monster
            end
            found = found or monster
        end
    end
    return found
end

local function attack(name: string)
    local hero = run.hero
    local foe = monsters.with_id(hero.swallowed) or foe_beside(name:lower())
    if foe then
        moving.step({ x = math.sign(foe.x - hero.x), y = math.sign(foe.y - hero.y) })
    else
        run.note(`No {if name ~= "" then "such " else ""}foe is in reach.`)
    end
end

on.verb(play.command_with_text("attack", attack))

on.verb(play.command("score", function()
    run.note(`{identity.name()} the {identity.role()}, on turn {run.hero.turn}. {display.status_in_words()}`)
end))

on.verb(play.command("equipment", function()
    carrying.list(function(item)
        return item.used
    end, "You are using nothing.")
end))
