--!strict
-- What potions, scrolls, wands and spells share: their effects, and learning a kind by using it.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

-- `power` is set against a monster's resistance. Only a reading is ever `confused`, and only what is aimed has a `way`.
type Use = { power: number, confused: boolean?, way: any }

local magic = {
    -- By kind of item. Each says whether what it did gave its kind away.
    effects = {} :: { [string]: (use: Use) -> boolean },
}

function ask.answers.call_used(text: string, kind: string)
    local name = words.trimmed(text)
    run.hero.called[kind] = if name ~= "" then name else nil
end

-- After a potion or a scroll. One that is still a mystery may be given a name, unless something else is being asked.
function magic.learn_or_call(kind: string, is_plain: boolean)
    local hero = run.hero
    if is_plain then
        magic.learn(kind)
    elseif not (naming.is_known(kind) or hero.called[kind] or hero.asking or hero.fate) then
        ask.text(`What do you call {words.a(naming.look(kind))}? [a name, or nothing]`, "call_used", kind)
    end
end

function magic.learn(kind: string)
    if not naming.is_known(kind) then
        naming.learn(kind, true)
        run.say(`That was {words.a(naming.noun({ kind = kind }))}.`)
    end
end

-- Whether the item is of this class. If not, the hero is told so.
function magic.is_a(class: string, item: any, verb: string): boolean
    if items.kind(item).class ~= class then
        run.say(`You cannot {verb} that.`)
    end
    return items.kind(item).class == class
end

-- "Your arrows glow blue."
function magic.tell_of(item: any, deed: string)
    run.say(`Your {naming.doing(item, deed)}`)
end

-- Says whether it did, and tells the hero.
function magic.is_resisted(monster: any, use: Use): boolean
    local resists = monsters.resists(monster, use.power)
    if resists then
        monsters.show(monster, "shrugs it off.")
    end
    return resists
end

-- Resistance halves it.
function magic.damage_to(monster: any, damage: number, use: Use): number
    return if monsters.resists(monster, use.power) then damage // 2 else damage
end

function magic.heal(rule: { hp: string, overflow: number })
    local hero, hp = run.hero, dice.roll(rule.hp)
    if hero.hp + hp > hero.max_hp then
        hero.max_hp += rule.overflow
        hp += rule.overflow
    end
    body.heal(hp)
end

-- A step faster or slower, and never more than one from its kind's own pace.
function magic.change_pace(monster: any, is_faster: boolean)
    local own, factor = monsters.pace(monsters.kind(monster).speed), tables.zapping.pace_factor
    monster.speed = if is_faster
        then (if monster.speed < own then own else own * factor)
        elseif monster.speed > own then own
        else math.max(1, own // factor)
end

-- Of the hero, or of a monster.
function magic.is_unholy(monster: any?): boolean
    local shape = if monster then monsters.kind(monster) else run.hero.form
    return shape ~= nil and tiles.is(shape.glyph, tables.holiness.unholy)
end

function magic.monsters_within(reach: number): { any }
    local found = {}
    for _, monster in run.level.monsters do
        if tiles.distance(monster, run.hero) <= reach then
            table.insert(found, monster)
        end
    end
    return found
end

function magic.ask_to_drink()
    ask.item("drink", "potion", "quaff")
end

function magic.ask_to_dip()
    ask.item("dip", nil, "dip")
end

return magic
