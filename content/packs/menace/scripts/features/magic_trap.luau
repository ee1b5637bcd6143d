--!strict
-- What a magic trap does to the hero.

local body = require("scripts/body")
local common = require("scripts/features/common")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local TRAPPING = tables.trapping
local OMENS = {
    "Your hair stands on end.",
    "Somewhere a bell rings thirteen.",
    "You smell toast.",
    "Your boots feel as if they are on the wrong feet.",
    "Someone whispers your name, and gets it wrong.",
    "You think fondly of home.",
}

local outcomes: { [string]: () -> () } = {}

function outcomes.flash()
    run.say("The air splits with a flash and a roar, and you have company!")
    body.afflict("blind", dice.roll(TRAPPING.flash.blind))
    common.summon(nil, dice.roll(TRAPPING.flash.monsters))
end

function outcomes.nothing()
    run.say("A magic trap fizzes, and does no more.")
end

function outcomes.scorch()
    if body.has("fire resistance") then
        run.say("Flames leap from the floor, and tickle.")
    else
        run.say("Flames leap from the floor, and scorch you!")
        body.hurt(dice.roll(TRAPPING.scorch), "a magic trap")
    end
end

function outcomes.omen()
    run.say(dice.pick(OMENS))
end

function outcomes.charm()
    run.say("A friendly warmth spreads out from you.")
    for _, way in tiles.WAYS do
        local monster = monsters.at(run.hero.x + way.x, run.hero.y + way.y)
        if monster then
            hooks.fire("tame", monster)
        end
    end
end

function outcomes.uncurse()
    run.say("A clean wind blows through your gear.")
    for _, item in run.hero.pack do
        if item.used then
            item.cursed, item.known_cursed = nil, nil
        end
    end
end

return function()
    outcomes[dice.weighted(tables.magic_trap_outcomes).name]()
end
