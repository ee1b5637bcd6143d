--!strict
-- The `apply` command, and the tools that need no file of their own.

local aiming = require("scripts/things/aiming")
local ask = require("scripts/ask")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local USES = tables.tool_uses

local uses: { [string]: (tool: any) -> () } = {
    ["ice box"] = require("scripts/things/ice_box"),
    leash = require("scripts/things/leash"),
    ["magic marker"] = require("scripts/things/marker"),
    ["pick-axe"] = require("scripts/things/pick_axe"),
}

function uses.whistle()
    run.spend()
    run.say("The whistle shrills through the dungeon.")
    for _, monster in run.level.monsters do
        if tiles.distance(monster, run.hero) <= USES.whistle_reach then
            monster.asleep = nil
        end
    end
end

uses["magic whistle"] = function()
    run.spend()
    run.say("The whistle hums a note that you feel in your teeth.")
    for _, monster in run.level.monsters do
        local spot = monster.tame and tiles.distance(monster, run.hero) > 1 and monsters.free_spot(run.hero)
        if spot then
            monster.asleep, monster.trapped = nil, nil
            monsters.move(monster, spot.x, spot.y)
        end
    end
end

function uses.blindfold(tool)
    ask.answers[if tool.used == "worn" then "remove" else "wear"](tool, nil)
end

function ask.answers.photograph(way: any)
    run.spend()
    if aiming.is_here(way) and not way.z then
        run.say("The flash goes off in your own face.")
        body.afflict("blind", dice.roll(USES.camera.dazzles))
        return
    end
    local _, monster = aiming.along(aiming.actual(way), USES.camera.reach)
    if not monster then
        run.say("You take a fine picture of some stonework.")
        return
    end
    combat.rouse(monster)
    monsters.tell(monster, if monster.blind then "does not notice the flash." else "reels from the flash.")
    if not monster.blind then
        monster.blind, monster.fleeing = dice.roll(USES.camera.blinds), dice.roll(USES.camera.scares)
    end
end

local function show_reflection(monster: any, mirror: any)
    local rule, kind = USES.mirror, if monster.cancelled then nil else monster.kind
    if monster.asleep or monster.blind then
        monsters.tell(monster, "is not looking.")
    elseif monster.kind == "vampire" or monster.invisible then
        monsters.tell(monster, "has no reflection.")
    elseif kind == "Medusa" then
        run.say("Medusa meets her own gaze.")
        combat.kill(monster, true)
    elseif kind == "floating eye" then
        monster.frozen = dice.roll(rule.freezes)
        monsters.tell(monster, "stares itself stiff.")
    elseif kind == "umber hulk" then
        monster.confused = dice.roll(rule.confuses)
        monsters.tell(monster, "goes cross-eyed.")
    elseif kind == "nymph" then
        monsters.tell(monster, "likes what she sees, and makes off with your mirror.")
        table.insert(monster.items, pack.take(mirror))
        wonders.teleport_monster(monster)
    elseif dice.one_in(rule.fails_one_in) then
        monsters.tell(monster, "has seen worse.")
    else
        monster.fleeing = dice.roll(rule.scares)
        monsters.tell(monster, "takes fright at its own face.")
    end
end

function ask.answers.reflect(way: any, letter: string)
    local _, monster = aiming.along(aiming.actual(way), USES.mirror.reach)
    run.spend()
    if monster and not run.hero.swallowed then
        show_reflection(monster, ask.carried(letter))
    elseif body.is_blind() or way.z or not aiming.is_here(way) then
        run.say("Nobody looks into the mirror.")
    else
        run.say(`A rather dusty {if run.hero.form then run.hero.form.kind else run.hero.role} looks back.`)
    end
end

local function examine(monster: any)
    monster.hidden, monster.disguise = nil, nil
    local health, ac = `{monster.hp} of {monster.max_hp} hit points`, monsters.kind(monster).ac
    monsters.tell(
        monster,
        `is of level {monster.level}, with {health} and armour class {ac}{monsters.states(monster)}.`
    )
end

function ask.answers.listen(way: any)
    local hero, actual = run.hero, aiming.actual(way)
    local spot, _, monster = aiming.beside(actual), aiming.along(actual, 1)
    run.spend()
    if aiming.is_here(way) and not way.z then
        run.say(
            `You are of level {hero.level}, with {hero.hp} of {hero.max_hp} hit points and armour class {body.ac()}. `
                .. (if body.has("sick") then "You are dangerously ill." else "You have no illness.")
        )
    elseif monster then
        examine(monster)
    elseif sight.uncover(spot) then
        run.say("It sounds hollow. There is a way through!")
    else
        run.say("You hear only your own breathing.")
    end
end

for kind, answer in
    { ["expensive camera"] = "photograph", mirror = "reflect", stethoscope = "listen" } :: { [string]: string }
do
    uses[kind] = function(tool)
        ask.direction(answer, tool.letter)
    end
end

function ask.answers.apply(item: any)
    if uses[item.kind] then
        uses[item.kind](item)
    else
        run.say("That is not a tool.")
    end
end

on.verb(play.command("apply", function()
    ask.item("apply", "tool", "apply")
end))
