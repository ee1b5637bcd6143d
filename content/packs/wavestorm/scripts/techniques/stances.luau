--!strict
-- What a technique leaves on a fighter, for some turns or until it is used up. It is no status, so no spell removes it.
--
-- A fighter's `stances` are a list. Each has its `technique`, perhaps the `turns` left, and what its own script adds.

local book = require("scripts/techniques/book")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")

local NONE: { any } = {}

local stances = {}

local function all(fighter: any): { any }
    return fighter.stances or NONE
end

function stances.find(fighter: any, id: string): any
    for _, stance in all(fighter) do
        if stance.technique.id == id then
            return stance
        end
    end
    return nil
end

-- Ends a stance, and returns its technique if there was one.
function stances.drop(fighter: any, id: string): any
    local stance = stances.find(fighter, id)
    if not stance then
        return nil
    end
    table.remove(fighter.stances, table.find(fighter.stances, stance))
    fighter.battle.has_news = true
    if stance.has_lent and not hooks.fire("keeps_status", fighter, stance.technique.lends) then
        statuses.remove(fighter, stance.technique.lends)
    end
    hooks.fire("stance_ended", fighter, id)
    return stance.technique
end

function stances.expire(fighter: any, id: string)
    field.say(fighter, "{technique} wears off {actor}.", { technique = stances.drop(fighter, id).name })
end

-- A status that it `lends` ends with it, unless the fighter had that already.
function stances.take(fighter: any, technique: any, by: any): any
    stances.drop(fighter, technique.id)
    local stance: any = { technique = technique, turns = technique.turns }
    fighter.stances = fighter.stances or {}
    table.insert(fighter.stances, stance)
    if technique.lends and not fighter.bears[technique.lends] then
        stance.has_lent = statuses.give(fighter, technique.lends, { by = by })
    end
    return stance
end

function book.deeds.stance(use: any)
    stances.take(use.target, use.technique, use.fighter)
end

-- It lasts through the whole of its last turn.
hooks.add("turn", function(fighter: any)
    for _, stance in table.clone(all(fighter)) do
        if stance.turns == 0 then
            stances.expire(fighter, stance.technique.id)
        elseif stance.turns then
            stance.turns -= 1
        end
    end
end)

function stances.drop_all(fighter: any)
    for _, stance in table.clone(all(fighter)) do
        stances.drop(fighter, stance.technique.id)
    end
end
hooks.add("fallen", stances.drop_all)

hooks.add("figure", function(value: number, fighter: any, id: string): number
    for _, stance in all(fighter) do
        local times, plus = stance.technique.times, stance.technique.plus
        value = value * (times and times[id] or 100) / 100 + (plus and plus[id] or 0)
    end
    return value
end)

hooks.add("prevents", function(fighter: any, deed: string): string?
    for _, stance in all(fighter) do
        if table.find(stance.technique.forbids or NONE, deed) then
            return stance.technique.name
        end
    end
    return nil
end)

hooks.add("condition", function(notes: { string }, fighter: any)
    for _, stance in all(fighter) do
        table.insert(notes, stance.technique.name)
    end
end)

return stances
