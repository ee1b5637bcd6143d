--!strict
-- Spells that are written as data, for scrolls, wands, staves and potions. docs/builders/behaviours.md lists their fields.

local alignment = require("base:library/alignment")
local dice = require("base:library/dice")

export type Spell = {
    level: number?,
    harm: string?,
    element: string?,
    heal: number?,
    sp: number?,
    effect: string?,
    power: number?,
    seconds: number?,
    cures: { string }?,
    special: string?,
    to: string?,
    only: string?,
    hostile: boolean?,
    area: boolean?,
}

local magic = {}

local TELEPORT_ROOMS = 8

local function enchant(item: Thing, figure: string, spell: Spell): boolean
    if item:get("enchanted", false) then
        return false
    end
    item:set("enchanted", true)
    item:improve(figure, spell.power or 1)
    item:act("{Item} glows for a moment.", { item = item, style = "magic" })
    return true
end

type Deed = (spell: Spell, caster: Thing, target: Thing) -> boolean

local ON_ITEMS: { [string]: Deed } = {
    identify = function(_, caster, item)
        item:show_to(caster)
        return true
    end,
    enchant_weapon = function(spell, _, item)
        return item:weapon_class() ~= nil and enchant(item, "wc", spell)
    end,
    enchant_armour = function(spell, _, item)
        return item:armour_class() > 0 and enchant(item, "ac", spell)
    end,
}

local ON_THE_LIVING: { [string]: Deed } = {
    recall = function(spell, caster, target)
        local room = if spell.to then target:room_for(spell.to) else game.revival_room()
        return target:kind() == "player" and caster:is_ally(target) and (target:teleport(room))
    end,
    teleport = function(_, caster, target)
        local rooms = target:room():within(TELEPORT_ROOMS)
        table.remove(rooms, 1)
        return #rooms > 0
            and target:kind() == "player"
            and caster:is_ally(target)
            and (target:teleport(dice.pick(rooms)))
    end,
    charm = function(spell, caster, target)
        return target:kind() == "monster"
            and caster:kind() == "player"
            and target:level() <= caster:level()
            and caster:enlist(target, spell.seconds)
    end,
}

function magic.is_hostile(spell: Spell): boolean
    return spell.harm ~= nil or spell.hostile == true
end

function magic.is_for_items(spell: Spell): boolean
    return ON_ITEMS[spell.special or ""] ~= nil
end

-- One of a higher level than the spell may shake off all but its harm.
local function shakes_off(spell: Spell, caster: Thing, target: Thing): boolean
    return magic.is_hostile(spell)
        and target ~= caster
        and random(target:level()) >= (spell.level or math.huge)
end

local function work(spell: Spell, caster: Thing, target: Thing): boolean
    local has_worked = false
    if spell.heal or spell.sp then
        target:heal(spell.heal or 0, spell.sp)
        target:act("{Actor} {look|looks} better.", { style = "magic" })
        has_worked = true
    end
    local cures: { string } = spell.cures or {}
    for _, effect in cures do
        has_worked = target:remove_effect(effect) or has_worked
    end
    if not shakes_off(spell, caster, target) then
        local options = { seconds = spell.seconds, power = spell.power, by = caster }
        has_worked = spell.effect ~= nil and target:give_effect(spell.effect, options) or has_worked
        local special = ON_THE_LIVING[spell.special or ""]
        has_worked = special ~= nil and special(spell, caster, target) or has_worked
    end
    if spell.harm and target:is_alive() then
        target:act("The magic strikes {actor}.", { style = "magic" })
        local by = if target == caster then nil else caster
        target:harm(dice.roll(spell.harm), { by = by, resist = "wis", element = spell.element })
        has_worked = true
    end
    return has_worked
end

-- Casts a spell on one thing, and says whether anything came of it.
function magic.cast_on(spell: Spell, caster: Thing, target: Thing): boolean
    if not (caster:exists() and target:exists()) then
        return false
    elseif magic.is_for_items(spell) then
        return target:kind() == "item" and ON_ITEMS[spell.special or ""](spell, caster, target)
    elseif not target:is_alive() or (spell.only and alignment.side(target) ~= spell.only) then
        return false
    end
    local is_attack = magic.is_hostile(spell) and target ~= caster
    if is_attack and not caster:may_harm(target) then
        return false
    end
    local has_worked = work(spell, caster, target)
    if is_attack and caster:is_alive() and target:is_alive() and not caster:is_ally(target) then
        caster:engage(target)
    end
    return has_worked
end

-- A hostile spell falls on the monsters here and the caster's foes, and any other on the caster's side.
function magic.cast_around(spell: Spell, caster: Thing): boolean
    local has_worked = false
    for _, other in caster:room():livings() do
        if caster:exists() and other:exists() then
            local is_ally = caster:is_ally(other)
            local is_bystander = (other:owner() or other):kind() == "player"
                and not table.find(caster:foes(), other)
            if if magic.is_hostile(spell) then not is_ally and not is_bystander else is_ally then
                has_worked = magic.cast_on(spell, caster, other) or has_worked
            end
        end
    end
    return has_worked
end

-- Casts each spell on the target, or with none on the room, and tells the caster if nothing came of any.
function magic.cast(spells: { Spell }, caster: Thing, target: Thing?)
    local has_worked = false
    for _, spell in spells do
        if target and not spell.area then
            has_worked = magic.cast_on(spell, caster, target) or has_worked
        elseif caster:exists() then
            has_worked = magic.cast_around(spell, caster) or has_worked
        end
    end
    if not has_worked and caster:exists() then
        caster:tell("The magic comes to nothing.")
    end
end

return magic
