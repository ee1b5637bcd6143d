--!strict
-- The `zap` command. A wand with fewer than no charges is spent for good, and crumbles.

local aiming = require("scripts/things/aiming")
local ask = require("scripts/ask")
local dice = require("base:library/dice")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local wonders = require("scripts/wonders")

local NOTHING = "Nothing seems to happen."

magic.effects["wand of wishing"] = function()
    wonders.wish()
    return true
end

magic.effects["wand of nothing"] = function()
    return false
end

local function discharge(wand: any, way: any)
    local told = run.told
    if wand.charges == 0 then
        run.say("You wring out one last charge.")
    end
    wand.charges -= 1
    if magic.effects[wand.kind]({ power = tables.combat.power.wand, way = way and aiming.actual(way) }) then
        magic.learn(wand.kind)
    elseif run.told == told then
        run.say(NOTHING)
    end
end

local function zap(wand: any, way: any)
    run.spend()
    if wand.charges > 0 or (wand.charges == 0 and dice.one_in(tables.zapping.wrest_one_in)) then
        discharge(wand, way)
    elseif wand.charges == 0 then
        magic.tell_of(wand, "sputter, with no charge left.")
    end
    if wand.charges < 0 then
        magic.tell_of(wand, "crumble to dust.")
        pack.use_up(wand)
    end
end

function ask.answers.zap_towards(way: any, letter: string)
    local wand = ask.carried(letter)
    if wand then
        zap(wand, way)
    end
end

function ask.answers.zap(wand: any)
    if not magic.is_a("wand", wand, "zap") then
        return
    elseif items.kind(wand).aimed then
        ask.direction("zap_towards", wand.letter)
    else
        zap(wand, nil)
    end
end

on.verb(play.command("zap", function()
    ask.item("zap", "wand", "zap")
end))
