--!strict
-- What comes with a monster's blows.

local beast = require("scripts/beasts/beast")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")
local wonders = require("scripts/wonders")

local BITES = tables.beast_bites

-- Never one who is helpless already, who might then never wake.
local function numbing(figures: any, deed: string, waking: string?): (any) -> ()
    return function(monster: any)
        if not run.hero.helpless and dice.one_in(figures.one_in) then
            monsters.tell(monster, deed)
            body.disable(dice.roll(figures.turns), waking)
        end
    end
end

beast.on("homunculus", "hit", numbing(BITES.homunculus, "nips you, and you nod off.", "You wake up."))
beast.on("gelatinous cube", "hit", numbing(BITES.cube, "numbs you from head to foot!"))

beast.on("giant ant", "hit", function()
    if not dice.one_in(BITES.ant.one_in) then
        return
    elseif body.has("poison resistance") then
        run.say("The sting does nothing to you.")
    else
        run.say("The sting saps your strength.")
        body.change_strength(-BITES.ant.strength)
    end
end)

beast.on("killer bee", "hit", function(monster: any, landed: { boolean })
    if landed[1] and (landed[2] or dice.one_in(BITES.bee_one_in)) then
        body.poison(monsters.a(monster))
    end
end)

local function venom(monster: any, landed: { boolean })
    if landed[1] and dice.one_in(BITES.venom_one_in) then
        body.poison(monsters.a(monster))
    end
end

beast.on("snake", "hit", venom)
beast.on("giant spider", "hit", venom)

local function strike_again(monster: any, form: string)
    if not run.hero.fate then
        combat.strike_hero(monster, form)
    end
end

beast.on("jaguar", "hit", function(monster: any, landed: { boolean })
    if landed[2] and landed[3] then
        for _, form in BITES.jaguar do
            strike_again(monster, form)
        end
    end
end)

local function drain(monster: any)
    body.lose_level(monsters.a(monster))
end

beast.on("wraith", "hit", drain)
beast.on("vampire", "hit", drain)

beast.on("quantum mechanic", "hit", function()
    run.say("You are no longer sure where you are.")
    wonders.teleport()
end)

beast.on("xan", "hit", function(monster: any)
    local timers = run.hero.timers
    monsters.tell(monster, "jabs your leg, and you limp.")
    timers["wounded leg"] = math.max(timers["wounded leg"] or 0, dice.roll(BITES.xan_turns))
end)

hooks.add("timed_out", function(trait: string)
    if trait == "wounded leg" then
        run.say("Your leg has mended.")
    end
end)

beast.on("rust monster", "attack", function(monster: any): boolean
    local landed = combat.lands(monster)
    monsters.tell(monster, if landed then "brushes you with its feelers." else "misses.")
    if landed and not wonders.rust(pack.worn("helmet")) then
        wonders.rust(pack.worn("suit"))
    end
    return true
end)

local function is_war_gear(item: any): boolean
    return item.used == "wielded" or (item.used == "worn" and items.kind(item).class == "armour")
end

beast.on("nurse", "attack", function(monster: any): boolean
    if pack.find(is_war_gear) then
        return false
    end
    monsters.tell(monster, "tends your hurts.")
    run.hero.max_hp += if dice.one_in(BITES.nurse.raises_one_in) then BITES.nurse.raises else 0
    body.heal(dice.roll(BITES.nurse.heals))
    return true
end)

beast.on("demon", "attack", function(monster: any): boolean
    -- A chameleon has the shape, but not the friends.
    local has_called = not monster.is_chameleon
        and dice.one_in(BITES.demon_one_in)
        and monsters.make("demon", run.hero) ~= nil
    if has_called then
        monsters.tell(monster, "calls up another demon!")
    end
    return has_called
end)

-- A hydra has `heads_grown` beyond those that it was hatched with.
beast.on("hydra", "struck", function(monster: any, weapon: any)
    local grown = monster.heads_grown or 0
    if
        not monster.dead
        and weapon
        and items.kind(weapon).is.sword
        and grown < BITES.hydra.most_grown
        and dice.one_in(BITES.hydra.grows_one_in)
    then
        monster.heads_grown = grown + 1
        monsters.tell(monster, "sprouts another head!")
    end
end)

beast.on("hydra", "attack", function(monster: any)
    for _ = 1, monster.heads_grown or 0 do
        strike_again(monster, BITES.hydra.bite)
    end
end)

return true
