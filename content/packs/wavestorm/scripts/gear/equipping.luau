--!strict
-- Taking up weapons and shields, and putting them away.

local backpack = require("scripts/gear/backpack")
local errors = require("scripts/gear/errors")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local orders = require("scripts/orders")
local turns = require("scripts/battle/turns")

local equipping = {}

-- A second weapon needs a first, and a hand to hold it.
local function settle_hands(hero: any): boolean
    local second = backpack.worn(hero, "second")
    if second and not backpack.worn(hero, "weapon") then
        second.worn = "weapon"
    elseif second and hooks.fold("hands", 1, hero) < 2 then
        second.worn = nil
        return true
    end
    return false
end

hooks.add("entered", function(fighter: any)
    if fighter.hero and settle_hands(fighter.hero) then
        heroes.refit(fighter)
    end
end)

local function put_on(hero: any, row: any)
    local slot, held = row.kind.slot, backpack.worn(hero, "weapon")
    if
        slot == "weapon"
        and held
        and not backpack.worn(hero, "second")
        and hooks.fold("hands", 1, hero) > 1
    then
        slot = "second"
    end
    local old = backpack.worn(hero, slot)
    if old then
        old.worn = nil
    end
    row.item.worn = slot
end

-- `fighter` is nothing in peace.
local function change(player: Thing, hero: any, fighter: any, row: any, is_putting_on: boolean)
    local held, values = backpack.worn(hero, "weapon"), { gear = row.kind.name }
    if is_putting_on then
        put_on(hero, row)
    else
        row.item.worn = nil
    end
    settle_hands(hero)
    local news = if is_putting_on
        then "{Actor} {take|takes} up the {gear}."
        else "{Actor} {put|puts} away the {gear}."
    if not fighter then
        player:act(news, { values = values })
        return
    end
    fighter.fuse = if held == backpack.worn(hero, "weapon") then fighter.fuse else nil
    heroes.refit(fighter)
    field.say(fighter, news, values)
    errors.review(fighter)
end

turns.deeds.equip = {
    why_not = function(fighter: any, action: any): string?
        local is_carried = table.find(fighter.hero.pack, action.row.item)
        return if is_carried then nil else `You no longer have the {action.name}.`
    end,
    perform = function(fighter: any, action: any)
        change(fighter.thing, fighter.hero, fighter, action.row, action.is_putting_on)
    end,
}

-- At once in peace, and on the next turn in a battle.
function equipping.change(call: orders.Call, row: any, is_putting_on: boolean): string?
    if call.fighter then
        local action =
            { kind = "item", does = "equip", name = row.kind.name, row = row, is_putting_on = is_putting_on }
        return turns.plan(call.fighter, action)
    end
    change(call.player, call.hero, nil, row, is_putting_on)
    return nil
end

return equipping
