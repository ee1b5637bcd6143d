--!strict
-- What each kind of trap does to the hero. Each is told the trap and its kind.

local body = require("scripts/body")
local common = require("scripts/features/common")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local laying = require("scripts/features/laying")
local levels = require("scripts/levels")
local magic_trap = require("scripts/features/magic_trap")
local pack = require("scripts/pack")
local run = require("scripts/run")
local wonders = require("scripts/wonders")
local words = require("base:library/words")

local TRAPPING = tables.trapping

local springs: { [string]: (trap: any, kind: any) -> () } = {}

local function remove(trap: any)
    items.take(run.level.traps, trap)
end

local function wound(kind: any, source: string)
    body.hurt(dice.roll(kind.damage), source)
    if kind.is.poisoned and not run.hero.fate and dice.one_in(TRAPPING.poison_one_in) then
        body.poison(source)
    end
end

for missile, aim in TRAPPING.aim :: any do
    springs[`{missile} trap`] = function(trap, kind)
        local hits = body.ac() + aim > dice.d(tables.combat.die)
        run.say(`Click! {words.capital(words.a(missile))} {if hits then "strikes" else "whistles past"} you.`)
        if hits then
            wound(kind, words.a(missile))
        else
            items.put(items.plain(missile), trap)
        end
    end
end

springs["bear trap"] = function(_, kind)
    run.say("Iron jaws snap shut on your ankle. It is a bear trap!")
    run.hero.trapped = dice.roll(kind.turns)
end

function springs.pit(_, kind)
    run.say(`You tumble into {words.a(kind.name)}!`)
    run.hero.trapped = dice.roll(kind.turns)
    wound(kind, `a fall into {words.a(kind.name)}`)
end

springs["spiked pit"] = springs.pit

function springs.trapdoor()
    if not laying.has_level_below() then
        run.say("A trapdoor rattles, but there is solid rock under it.")
        return
    end
    local depth = run.hero.depth + 1
    while depth < tables.dungeon.amulet_depth and dice.one_in(TRAPPING.further_one_in) do
        depth += 1
    end
    run.say(`The floor swings away, and you drop through a trapdoor to level {depth}!`)
    levels.go_to(depth, "fall")
end

springs["teleportation trap"] = function()
    run.say("A teleportation trap flares under you.")
    wonders.teleport()
end

-- `wonders` keeps anyone who would burn there out of Hell.
springs["level teleporter"] = function()
    run.say("A level teleporter flares under you.")
    wonders.level_teleport()
end

springs["sleeping gas trap"] = function(_, kind)
    run.say("Sweet gas hisses from the floor, and you nod off.")
    body.disable(dice.roll(kind.turns), "You wake up.")
end

springs["squeaky board"] = function()
    run.say("A loose board shrieks under your foot. Everything on this level heard that.")
    for _, monster in run.level.monsters do
        monster.asleep = nil
    end
end

springs["rust trap"] = function()
    local slot = dice.pick(TRAPPING.soaked)
    run.say("A hidden spout drenches you.")
    if slot == "weapon" then
        wonders.rust(pack.weapon())
    else
        wonders.rust(pack.worn(slot))
    end
end

springs["anti-magic trap"] = function()
    local hero = run.hero
    run.say("A grey stillness drinks your energy.")
    hero.mana = math.max(0, hero.mana - TRAPPING.drain - dice.d(hero.level))
end

springs["polymorph trap"] = function(trap, kind)
    run.say("A polymorph trap spends itself on you.")
    remove(trap)
    hooks.fire("polymorph_self", dice.roll(kind.turns))
end

springs["magic trap"] = magic_trap

springs["falling piercer"] = function(trap, kind)
    remove(trap)
    if run.hero.wiped_out.p then
        run.say("A little grit falls from the ceiling.")
        return
    elseif pack.worn("helmet") then
        run.say("A piercer falls from above, and clangs off your helmet!")
    else
        run.say("A piercer falls on you from above!")
        wound(kind, "a falling piercer")
    end
    common.summon("piercer", 1)
end

function springs.web(trap)
    local turns = dice.roll(common.row_for(tables.web_holds, body.strength()).turns)
    if turns == 0 then
        run.say("You walk through a web, and leave it in tatters.")
        remove(trap)
    else
        run.say("You blunder into a sticky web!")
        run.hero.trapped = turns
    end
end

function springs.mimic(trap)
    remove(trap)
    run.say(if common.summon("mimic", 1) then "The floor squirms. It is a mimic!" else "The floor twitches.")
end

return springs
