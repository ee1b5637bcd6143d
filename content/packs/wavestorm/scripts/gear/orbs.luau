--!strict
-- The spells that an orb lends, and the sovereign that one of class 3 calls up.

local backpack = require("scripts/gear/backpack")
local book = require("scripts/magic/book")
local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local wear = require("scripts/gear/wear")

local RULES = tables.summoning
-- What a summoned sovereign keeps of the boss.
local TRAITS = { "name", "text", "colour", "weapon", "spells", "range", "immune", "inflicts" }

local orbs = {}

local function fourth_tier(summon: any, name: string, figures: any): any
    local spell: any = table.clone(figures)
    spell.name, spell.tier, spell.colours, spell.statuses = name, 4, { summon.colour }, {}
    spell.area, spell.knock, spell.all, spell.attack = 0, 0, figures == RULES.all, figures ~= RULES.call
    spell.does, spell.helpful = if spell.attack then "harm" else "summon", not spell.attack
    return spell
end

function orbs.spells(kind: any): { any }
    if not kind.lends then
        local summon = kind.summon
        kind.lends = if summon
            then {
                fourth_tier(summon, summon.one, RULES.one),
                fourth_tier(summon, summon.all, RULES.all),
                fourth_tier(summon, `Summon {summon.name}`, RULES.call),
            }
            else {}
        for _, number in (kind.spells or {}) :: { number } do
            table.insert(kind.lends, book.numbered(kind.colour, number))
        end
    end
    return kind.lends
end

hooks.add("spells", function(known: { any }, fighter: any)
    for _, slot in (if fighter.hero then { "weapon", "second" } else {}) :: { string } do
        local item, kind = backpack.worn(fighter.hero, slot)
        for _, spell in (if kind and not wear.is_broken(item) then orbs.spells(kind) else {}) :: { any } do
            if not table.find(known, spell) then
                table.insert(known, spell)
            end
        end
    end
end)

local function call_up(master: any, colour: string)
    local kind: any, sovereign = table.clone(RULES.figures), (tables.foes :: any)[`{colour}_sovereign`]
    for _, trait in TRAITS do
        kind[trait] = sovereign[trait]
    end
    local summoned = entering.foe(master.battle, kind, master.level, master.side, master)
    summoned.is_summoned, summoned.master = true, master
    master.summoned = summoned
    field.say(summoned, "{Actor} {step|steps} out of {target's} orb.", nil, master)
end

hooks.add("releasing", function(cast: any): boolean
    local master = cast.caster
    if cast.spell.does ~= "summon" then
        return false
    elseif field.is_up(master.summoned) then
        field.say(master.summoned, "{Actor} {agree|agrees} to stay longer.")
    elseif field.has_room(master.battle) then
        call_up(master, cast.spell.colours[1])
    else
        master.thing:tell("The field has no room for a sovereign.")
        return true
    end
    master.summoned.leaves_at = master.battle.clock + RULES.seconds
    return true
end)

hooks.add("tick", function(battle: any)
    for place = #battle.fighters, 1, -1 do
        local fighter = battle.fighters[place]
        if
            fighter.leaves_at
            and (fighter.dead or fighter.leaves_at <= battle.clock or not field.is_up(fighter.master))
        then
            field.say(fighter, "{Actor} {return|returns} to the orb.")
            endings.leave({ fighter })
        end
    end
end)

return orbs
