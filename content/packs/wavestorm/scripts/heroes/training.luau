--!strict
-- Looking at a hero, spending its points, and ending it.

local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local orders = require("scripts/orders")
local travel = require("scripts/journeys/travel")
local typed = require("scripts/typed")
local words = require("base:library/words")

local CHOICES: { [string]: string } =
    { p = "physical", m = "magic", c = "close", f = "far", i = "imbued", r = "raw" }
local TRAINED = {}
for _, row in tables.statistics do
    if row.point > 0 then
        table.insert(TRAINED, row)
    end
end

on.verb(
    "stats",
    orders.anywhere(function(call)
        local hero, fighter, figures = call.hero, call.fighter or heroes.fighter(call.hero), {}
        for _, row in tables.statistics do
            table.insert(figures, `{row.name} {math.round(fighter.stats[row.id] * 10) / 10}`)
        end
        local choices = hero.class:gsub(".", function(letter: string)
            return ` {CHOICES[letter]}`
        end)
        local lines = {
            `{heroes.title(hero)}:{choices}. Waveshifts: {hero.shifts}. Omnis: {hero.omnis}.`,
            `Material level {hero.level} ({hero.xp}/{heroes.needs(hero.level)}), energy level {hero.energy} ({hero.energy_xp}/{heroes.needs(
                hero.studied
            )}).`,
            `You have {math.ceil(fighter.hp)} HP and {math.floor(fighter.lp)} LP.`,
            `{words.capital(table.concat(figures, ", "))}, light {fighter.max_lp}.`,
            `To spend: {hero.points} with 'train', and {hero.leanings} with 'lean'.`,
        }
        return table.concat(hooks.fold("stats_lines", lines, fighter), "\n")
    end)
)

on.verb(
    "train",
    orders.in_peace(function(call)
        local hero, name, last = call.hero, typed.last(call.text)
        local amount = typed.whole(last)
        local row, points = words.choose(TRAINED, if amount then name else call.text), amount or 1
        if not row then
            local gains = {}
            for _, each in TRAINED do
                table.insert(gains, `{each.name} {each.point}`)
            end
            return `You have {hero.points} points. Type the like of 'train health 2'. A point gives: {table.concat(
                gains,
                ", "
            )}.`
        elseif points < 1 or points > hero.points then
            return `You have {hero.points} points to spend.`
        end
        hero.points -= points
        hero.trained[row.id] = (hero.trained[row.id] or 0) + points
        return `You train your {row.name}, and have {hero.points} points left.`
    end)
)

on.verb(
    "lean",
    orders.in_peace(function(call)
        local hero, lean, way =
            call.hero, tables.growth.lean, words.choose({ { name = "light" }, { name = "magic" } }, call.text)
        if not way then
            return "Type 'lean light' or 'lean magic'."
        elseif hero.leanings == 0 then
            return "Your next energy level will give you that choice."
        end
        hero.leanings -= 1
        hero.light_bonus += if way.name == "light" then lean.light[1] else -lean.light[2]
        hero.magic_bonus += if way.name == "magic" then lean.magic[1] else -lean.magic[2]
        return `Your {way.name} grows, and the other dims a little. Choices left: {hero.leanings}.`
    end)
)

on.verb(
    "retire",
    orders.in_peace(function(call)
        local name = call.player:name()
        if call.text ~= name:lower() then
            return `This ends your hero for good. If you mean it, type 'retire {name}'.`
        end
        game.end_sheet(name)
        travel.resume(call.player)
        return nil
    end)
)
