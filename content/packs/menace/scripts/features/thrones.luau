--!strict
-- Sitting down, and what a throne does about it.

local body = require("scripts/body")
local common = require("scripts/features/common")
local dice = require("base:library/dice")
local play = require("scripts/play")
local run = require("scripts/run")
local sight = require("scripts/sight")
local traps = require("scripts/features/traps")
local wonders = require("scripts/wonders")

local THRONE = tables.throne_sitting

local outcomes: { [string]: () -> () } = {}

function outcomes.weakness()
    run.say("The cares of a kingdom settle on you, and your strength ebbs.")
    body.change_strength(-dice.roll(THRONE.weakness))
end

function outcomes.strength()
    run.say("You sit up straighter, and feel stronger.")
    body.change_strength(THRONE.strength)
end

function outcomes.shock()
    run.say("Lightning crackles out of the armrests!")
    body.hurt(dice.roll(THRONE.shock), "a throne's lightning")
end

function outcomes.healing()
    run.say("Every ache leaves you.")
    body.heal(run.hero.max_hp)
    body.cure("blind")
    body.cure("sick")
end

function outcomes.tax()
    run.say(
        if run.hero.gold > 0
            then "The treasury claims all of your gold."
            else "Unseen fingers try your purse, and are disappointed."
    )
    run.hero.gold = 0
end

function outcomes.wish()
    run.say("A voice asks what Your Majesty would like.")
    wonders.wish()
end

function outcomes.courtiers()
    run.say("A trumpet sounds, and the court assembles. It does not look loyal.")
    for _ = 1, dice.roll(THRONE.courtiers) do
        local rank = random(THRONE.rank.base) + random(THRONE.rank.per_depth * run.level.depth)
        common.summon(common.row_for(tables.throne_courtiers, rank).name, 1)
    end
end

function outcomes.genocide()
    run.say("A voice asks whom Your Majesty would banish.")
    wonders.genocide()
end

function outcomes.spite()
    run.say("A voice cries, 'Pretender!'")
    if run.hero.luck > 0 then
        run.say("Everything goes dark.")
        body.afflict("blind", dice.roll(THRONE.blind))
    else
        wonders.curse_some(dice.roll(THRONE.curses))
    end
end

function outcomes.see_invisible()
    run.say("Nothing is hidden from a monarch. You can see the invisible.")
    run.hero.innate["see invisible"] = true
end

function outcomes.teleport()
    run.say("The throne tips you out.")
    wonders.teleport()
end

function outcomes.identify()
    run.say("A wise counsellor murmurs in your ear.")
    wonders.identify(dice.roll(THRONE.identified))
end

function outcomes.confusion()
    run.say("A hundred advisers talk at once, and your head spins.")
    body.afflict("confused", dice.roll(THRONE.confused))
end

local function reign()
    if dice.one_in(THRONE.effect_one_in) then
        outcomes[dice.weighted(tables.throne_outcomes).name]()
    else
        run.say("You sit on the throne. It is grand, and rather hard.")
    end
end

local function sit()
    local hero, why_not = run.hero, common.out_of_reach("ground")
    local tile, trap = run.level.grid:get(hero.x, hero.y), sight.trap_at(hero)
    if why_not then
        run.say(why_not)
    elseif tile == "\\" then
        common.wear_out(THRONE.goes_one_in, "The throne crumbles to gilded dust.", reign)
    elseif trap and not hero.trapped then
        run.spend()
        traps.spring(trap)
    else
        run.spend()
        run.say(if tile == "{" then "You sit on the rim, and get damp." else "You sit for a moment.")
    end
end

on.verb(play.command("sit", sit))
