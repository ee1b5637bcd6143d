--!strict
-- The `transcribe` command. A book keeps the turns that it has been `studied`, so that disturbed work can go on.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local spells = require("scripts/magic/spells")
local wonders = require("scripts/wonders")

local CRAFT = tables.spellcraft

local backfires: { [string]: (amount: number) -> () } = {
    teleport = wonders.teleport,
    curses = wonders.curse_some,
}

for _, trait in { "blind", "confused" } do
    backfires[trait] = function(turns)
        body.afflict(trait, turns)
    end
end

function backfires.alarm()
    for _, monster in run.level.monsters do
        monster.asleep = nil
    end
end

function backfires.poverty()
    run.hero.gold = 0
end

function backfires.poison()
    if body.has("poison resistance") then
        run.say("The poison does nothing to you.")
    else
        body.change_strength(-dice.roll(tables.draughts.sickness.strength))
        body.hurt(dice.roll(tables.draughts.sickness.damage), "a poisoned book")
    end
end

function backfires.blast(damage)
    body.hurt(damage, "an exploding book")
end

local function backfire(level: number)
    local possible = {}
    for _, row in tables.backfires do
        if row.level <= level then
            table.insert(possible, row)
        end
    end
    local row = dice.pick(possible)
    run.say("The spell goes wrong as you copy it, and the book is ruined.")
    run.say(row.news)
    backfires[row.name](dice.roll(row.amount))
end

local function finish(book: any)
    local level = items.kind(book).level
    pack.use_up(book)
    if book.cursed or dice.one_in(math.max(1, run.hero.level - level + CRAFT.ease)) then
        backfire(level)
        return
    end
    naming.learn(book.kind, true)
    local spell = spells.learn(book.kind, dice.roll(CRAFT.castings) - level)
    run.say(`The runes lift from the page, and the book is gone. {spells.entry(spell)}.`)
end

local function can_study(): boolean
    if body.is_blind() then
        run.say("You cannot see the runes.")
    elseif body.has("confused") then
        run.say("The runes will not keep still while you are confused.")
    end
    return not (body.is_blind() or body.has("confused"))
end

function run.occupations.study(doing: any)
    local book = ask.carried(doing.letter)
    if not book or book.kind ~= doing.kind or not can_study() then
        return
    end
    run.spend()
    book.studied = (book.studied or 0) + 1
    if book.studied >= CRAFT.study_turns[items.kind(book).level] then
        finish(book)
    end
end

function ask.answers.transcribe(book: any)
    if magic.is_a("spellbook", book, "transcribe") and can_study() then
        run.say(
            if book.studied then "You find your place in the book." else "You begin to copy out the runes."
        )
        run.hero.doing = { what = "study", letter = book.letter, kind = book.kind }
    end
end

on.verb(play.command("transcribe", function()
    ask.item("transcribe", "spellbook", "transcribe")
end))
