--!strict
-- Praying, and how the gods answer.
--
-- `hero.prayer` has their `anger`, and the turn that they will listen `from`, which saves counting a timer down.

local body = require("scripts/body")
local common = require("scripts/features/common")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local wonders = require("scripts/wonders")

local PRAYER = tables.prayer
local GIFTS: { [string]: string } = {
    telepathy = "the sight that needs no eyes",
    fast = "swift feet",
    stealth = "a silent tread",
    protection = "their protection",
}

local wraths: { [string]: () -> () } = {}

function wraths.nothing()
    run.say("This time they only glare.")
end

function wraths.drain()
    run.say("'You have learnt nothing. Learn it again.'")
    if run.hero.level > 1 then
        body.lose_level("the gods")
    else
        run.hero.experience = 0
    end
end

function wraths.curse()
    wonders.curse_some(dice.roll(PRAYER.curses))
end

function wraths.demon()
    if common.summon("demon", 1) then
        run.say("They send a demon to explain.")
    else
        wraths.nothing()
    end
end

function wraths.death()
    run.say("A thunderbolt finds you through all that rock.")
    body.kill("struck down by the gods")
end

local favours: { [string]: () -> () } = {}

function favours.nothing()
    run.say("They wish you well, and leave it at that.")
end

function favours.weapon()
    local weapon = pack.weapon()
    if not weapon then
        favours.nothing()
        return
    end
    run.say(`They {if weapon.cursed then "lift the curse from" else "bless"} {naming.the(weapon)}.`)
    weapon.blessed, weapon.cursed, weapon.known_cursed = not weapon.cursed or nil, nil, nil
end

function favours.restore()
    local hero = run.hero
    run.say("Warm light pours over you, and you are whole and fed.")
    hero.max_hp += PRAYER.max_hp
    hero.hp, hero.strength, hero.food =
        hero.max_hp, hero.max_strength, math.max(hero.food, tables.hunger.start)
    body.cure("blind")
end

function favours.gift()
    for _, trait in PRAYER.gifts do
        if not run.hero.innate[trait] then
            run.hero.innate[trait] = true
            run.say(`They give you {GIFTS[trait] or trait}.`)
            return
        end
    end
    favours.restore()
end

function favours.spellbook()
    local book = items.random("spellbook")
    book.cursed = nil
    items.put(book, run.hero)
    run.say("A spellbook thumps down at your feet.")
end

function favours.crown()
    run.say("They crown you their champion. Fire, frost and poison will spare you, and you fade from sight.")
    for _, trait in PRAYER.crown do
        run.hero.innate[trait] = true
    end
    if common.make_excalibur(pack.weapon()) then
        run.say("The sword in your hand is now Excalibur.")
    end
end

local function wrath(anger: number): string
    local luck, rule = run.hero.luck, PRAYER.wrath
    local size = rule.per_anger * anger - (if luck < 0 then luck else luck // rule.luck_each)
    return common.row_for(tables.prayer_wraths, random(math.clamp(size, 1, rule.most))).name
end

local function favour(): string
    local size = (run.hero.luck + PRAYER.favour.base) // PRAYER.favour.luck_each
    return common.row_for(tables.prayer_favours, random(math.max(1, size))).name
end

local function pray()
    local hero, prayer = run.hero, run.hero.prayer
    local is_too_soon = hero.turn < prayer.from
    run.spend(PRAYER.turns)
    if is_too_soon then
        body.change_luck(PRAYER.too_soon.luck)
        prayer.anger += PRAYER.too_soon.anger
    end
    if is_too_soon or hero.luck < 0 then
        run.say(`You pray{if is_too_soon then " too soon" else ""}, and the gods are angry.`)
        prayer.from = hero.turn + PRAYER.wait.angry
        wraths[wrath(prayer.anger)]()
    else
        run.say("You pray, and the gods are pleased.")
        prayer.from, prayer.anger = hero.turn + PRAYER.wait.pleased, math.max(0, prayer.anger - 1)
        favours[favour()]()
    end
end

hooks.add("born", function()
    run.hero.prayer = { from = run.hero.turn + PRAYER.wait.first, anger = 0 }
end)

on.verb(play.command("pray", pray))
