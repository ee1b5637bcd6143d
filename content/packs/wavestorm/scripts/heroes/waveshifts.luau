--!strict
-- Taking up further colours.

local book = require("scripts/magic/book")
local colours = require("scripts/magic/colours")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local orders = require("scripts/orders")
local words = require("base:library/words")

local RULES = tables.growth.waveshift

local function names_of(hero: any): { string }
    local names = {}
    for _, colour in hero.colours do
        table.insert(names, colour.name)
    end
    return names
end

local function teach(call: orders.Call, spell: any)
    table.insert(call.hero.fusions, spell.name)
    call.player:tell(`You learn {spell.name} for good.`)
end

on.verb(
    "waveshift",
    orders.in_peace(function(call)
        local hero, chosen = call.hero, colours.named(call.text)
        local takes_colour = hero.shifts < RULES.new_colours
        if hero.shifts == RULES.most then
            return "You have made all four waveshifts."
        elseif hero.energy < RULES.level then
            return `A waveshift takes energy level {RULES.level}.`
        elseif takes_colour and (not chosen or table.find(names_of(hero), chosen.name)) then
            return "This costs the highest spell of your newest colour, and sets your energy level to 1. Name a new colour, as in 'waveshift blue'."
        elseif not takes_colour and call.text ~= "now" then
            local cost = if hero.shifts + 1 < RULES.most
                then "This costs the highest spell of your newest colour, and sets your energy level to 1."
                else "This teaches a spell of the third tier, and your energy level never rises again."
            return `{cost} Type 'waveshift now'.`
        end
        hero.shifts += 1
        if hero.shifts < RULES.most then
            hero.colours[#hero.colours].lost, hero.energy, hero.energy_xp = true, 1, 0
        else
            teach(call, book.third_tier_for(names_of(hero)))
        end
        if takes_colour then
            for _, name in names_of(hero) do
                teach(call, book.fusions_of({ name, chosen.name })[1])
            end
            table.insert(hero.colours, { name = chosen.name })
            hero.colour, hero.keeping = chosen.name, ""
        end
        hooks.fire("waveshifted", hero, call.player)
        return `The wave turns over. You are the {heroes.title(hero)}.`
    end)
)

on.verb(
    "attune",
    orders.in_peace(function(call)
        local chosen, names = colours.named(call.text), names_of(call.hero)
        if not (chosen and table.find(names, chosen.name)) then
            return `You can attune to {words.listed(names, "or")}.`
        end
        call.hero.colour, call.hero.keeping = chosen.name, ""
        return `You attune to {chosen.name}.`
    end)
)
