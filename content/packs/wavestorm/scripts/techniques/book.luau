--!strict
-- Every technique, who knows which, and the meter that pays for them.

local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local words = require("base:library/words")

local RULES = tables.technique_rules

-- A `use` has the `fighter`, the `technique`, its `target`, all the `targets`, and the `health` and `light` that it took.
-- Each deed is named by a technique's `does`. A check, by its id, may return a reason to refuse it at no cost.
local book = {
    by_id = {} :: { [string]: any },
    deeds = {} :: { [string]: (use: any) -> ...any },
    checks = {} :: { [string]: (use: any) -> string? },
}
local of_class: { [string]: { any } } = {}

for id, row in tables.techniques :: any do
    local technique = table.clone(row)
    technique.id, technique.name, technique.does = id, words.capital(id), row.does or id
    technique.text = row.text:gsub("{([%w_]+)}", function(key: string)
        return tostring(row[key])
    end)
    book.by_id[id], of_class[row.class] = technique, of_class[row.class] or {}
    table.insert(of_class[row.class], technique)
end
for _, list in of_class do
    table.sort(list, function(one: any, other: any)
        return if one.level == other.level then one.id < other.id else one.level < other.level
    end)
end

-- In the order that they are learnt.
function book.of_class(hero: any): { any }
    return of_class[hero.class]
end

function book.knows(hero: any, technique: any): boolean
    return hero ~= nil and hero.class == technique.class and hero.level >= technique.level
end

function book.cost(fighter: any, technique: any): number
    return math.round(hooks.fold("technique_cost", technique.cost, fighter))
end

function book.most_points(fighter: any): number
    return hooks.fold("technique_points", RULES.points, fighter)
end

-- Plain blows take no turn, so the "attack" that a technique is measured against is several of them.
function book.blows_in_attack(weapon: any): number
    return RULES.attack_seconds / weapon.delay
end

hooks.add("entered", function(fighter: any)
    local hero = fighter.hero
    if hero and book.knows(hero, book.of_class(hero)[1]) then
        fighter.tp = book.most_points(fighter) * RULES.start / 100
    end
    if book.knows(hero, book.by_id.assail) then
        fighter.may_act = true
    end
end)

hooks.add("tick", function(battle: any)
    for _, fighter in battle.fighters do
        if fighter.tp and field.is_up(fighter) then
            fighter.tp = math.min(book.most_points(fighter), fighter.tp + RULES.refill * tables.battle.tick)
        end
    end
end)

hooks.add("meters", function(text: string, fighter: any): string?
    return if fighter.tp then `{text}TP {math.floor(fighter.tp)} ` else nil
end)

hooks.add("levelled", function(hero: any, player: Thing)
    for _, technique in book.of_class(hero) do
        if technique.level == hero.level then
            results.tell(player, `You learn the technique {technique.name}. {technique.text}`)
        end
    end
end)

return book
