--!strict
-- Equip errors. They are no statuses, so nothing cures them but a change of gear.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local colours = require("scripts/magic/colours")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")

local ERRORS: { [string]: any } = tables.equip_errors :: any
local NONE: any = table.freeze({})

local errors = {}

local function errors_of(hero: any): { any }
    local found = {}
    local function note(id: string, is_so: any)
        if is_so and not table.find(found, ERRORS[id]) then
            table.insert(found, ERRORS[id])
        end
    end
    local _, shield = backpack.worn(hero, "shield")
    note("colour", shield and shield.weak == hero.colour)
    note("class", shield and not catalogue.suits(shield, hero))
    for _, slot in { "weapon", "second" } do
        local _, held = backpack.worn(hero, slot)
        note("orb", held and held.colour and colours.by_name[held.colour].beats == hero.colour)
    end
    -- A second weapon raises nothing.
    local _, weapon = backpack.worn(hero, "weapon")
    for _, row in if weapon and shield then tables.statistics else NONE do
        note(row.id, (weapon.gives[row.id] or 0) > 0 and (shield.gives[row.id] or 0) < 0)
    end
    return found
end

-- At the start of a battle, and after a change of gear in one. Returns any news, which never says what the cause is.
local function review(fighter: any): string?
    local found, had_any = errors_of(fighter.hero), fighter.errors ~= nil
    fighter.errors = if #found > 0 then found else nil
    local sentences = { "Equip error! Something is wrong with your equipment." }
    for _, each in found do
        table.insert(sentences, each.sign)
    end
    return if fighter.errors
        then table.concat(sentences, " ")
        elseif had_any then "The equip error clears."
        else nil
end

function errors.review(fighter: any)
    local news = review(fighter)
    if news then
        fighter.thing:tell(news)
    end
end

hooks.add("entered", function(fighter: any)
    local news = fighter.hero and review(fighter)
    if news then
        field.brief(fighter, news)
    end
end)

hooks.add("figure", function(value: number, fighter: any, id: string): number
    for _, each in fighter.errors or NONE do
        value = value * ((each.times or NONE)[id] or 100) / 100 + ((each.plus or NONE)[id] or 0)
    end
    return value
end)

hooks.add("spell_cost", function(cost: number, fighter: any): number
    for _, each in fighter.errors or NONE do
        cost *= (each.spell_cost or 100) / 100
    end
    return cost
end)

-- Like Poison, a drain leaves the last point of health.
local function drain(fighter: any, drains: any)
    fighter.hp = math.max(math.min(1, fighter.hp), fighter.hp - fighter.max_hp * (drains.hp or 0) / 100)
    fighter.lp = math.max(0, fighter.lp - fighter.max_lp * (drains.lp or 0) / 100)
end

hooks.add("tick", function(battle: any)
    for _, fighter in if battle.clock % 1 == 0 then battle.fighters else NONE do
        for _, each in fighter.errors or NONE do
            drain(fighter, each.drains or NONE)
        end
    end
end)

hooks.add("condition", function(notes: { string }, fighter: any)
    if fighter.errors then
        table.insert(notes, "equip error")
    end
end)

return errors
