--!strict
-- Running from a battle, which both `escape` and `technique escape` ask for.

local endings = require("scripts/battle/endings")
local field = require("scripts/battle/field")
local growth = require("scripts/heroes/growth")
local turns = require("scripts/battle/turns")

local escaping = {}

local function escape(fighter: any)
    if random(tables.battle.escape.fails) == 0 then
        field.say(fighter, "{Actor} {try|tries} to escape, and {fail|fails}.")
        return
    end
    local side = endings.heroes_of(fighter.battle, fighter.own_side or fighter.side)
    field.say(fighter, "{Actor} {find|finds} a way out.")
    for _, each in side do
        growth.pay_for_escape(each.thing, each.hero)
    end
    endings.leave(side)
    endings.review(fighter.battle)
end

turns.deeds.escape = { perform = escape }

function escaping.plan(fighter: any): string?
    return if fighter.battle.mode == "brawl"
        then "Type 'yield'. It costs nothing here."
        else turns.plan(fighter, { kind = "technique", does = "escape", name = "Escape" })
end

return escaping
