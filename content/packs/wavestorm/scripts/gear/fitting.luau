--!strict
-- What the equipped weapons and shield do for a hero.

local backpack = require("scripts/gear/backpack")
local hooks = require("base:library/hooks")
local wear = require("scripts/gear/wear")
local words = require("base:library/words")

local SHIELDS, PAIR = tables.shield_rules, tables.gear.second_weapon
local PERCENTAGES, DEFENCES = words.set(tables.gear.percentages :: any), words.set({ "defence", "warding" })
local NONE: any = table.freeze({})

-- Damage is divided by 100 more than a defence, so that is what a percentage of one is taken of.
local function scale(stats: any, id: string, factor: number)
    local base = if DEFENCES[id] then 100 else 0
    stats[id] = (base + stats[id]) * factor - base
end

hooks.add("statistics", function(stats: any, fighter: any)
    for _, slot in { "weapon", "shield" } do
        local item, kind = backpack.worn(fighter.hero, slot)
        for id, amount in kind and kind.gives or NONE do
            local wears = if slot == "shield" then DEFENCES[id] else id == "magic"
            if PERCENTAGES[id] then
                scale(stats, id, 1 + amount / 100 * (if wears then wear.soundness(item) else 1))
            else
                stats[id] += amount
            end
        end
        for id, amount in kind and kind.handling or NONE do
            stats[id] += amount
        end
    end
    stats.evade, stats.luck = math.max(0, stats.evade), math.max(0, stats.luck)
end)

local function mark_wear(weapon: any, item: any)
    weapon.soundness, weapon.is_broken = wear.soundness(item), wear.is_broken(item)
end

local function weapon_in(hero: any, slot: string): any
    local item, kind = backpack.worn(hero, slot)
    local weapon = kind and table.clone(kind.strikes)
    if weapon then
        mark_wear(weapon, item)
    end
    return weapon
end

hooks.add("weapon", function(_: any, fighter: any)
    local weapon: any = weapon_in(fighter.hero, "weapon") or table.clone(tables.gear.bare_hands)
    local second = weapon_in(fighter.hero, "second")
    if second and weapon.weight and hooks.fold("hands", 1, fighter.hero) > 1 then
        local kilograms = math.max(0, weapon.weight + second.weight - PAIR.easy) / 1000
        weapon.second, second.adds = second, math.max(PAIR.least, PAIR.adds - PAIR.loss * kilograms)
    end
    return weapon
end)

-- The fighter is changed in place, which is cheaper than a refit and keeps whatever else the battle has done to it.
hooks.add("soundness_changed", function(fighter: any, item: any, before: number)
    local weapon = if item.worn == "weapon"
        then fighter.weapon
        else item.worn == "second" and fighter.weapon.second
    local wearing = if item.worn == "shield"
        then DEFENCES
        elseif item.worn == "weapon" then { magic = true }
        else NONE
    if weapon then
        mark_wear(weapon, item)
    end
    for id in wearing :: { [string]: boolean } do
        local amount = backpack.kind(item).gives[id] or 0
        scale(fighter.stats, id, (100 + amount * wear.soundness(item)) / (100 + amount * before))
    end
end)

-- A module on both a weapon and the shield is the weapon's.
hooks.add("modules_offered", function(offered: any, hero: any)
    for _, slot in { "shield", "second", "weapon" } do
        local _, kind = backpack.worn(hero, slot)
        for _, id in kind and kind.modules or NONE do
            offered[id] = kind.slot
        end
    end
end)

local function shield_of(fighter: any): (any, any)
    if not fighter.hero then
        return nil, nil
    end
    return backpack.worn(fighter.hero, "shield")
end

hooks.add("harm", function(amount: number, victim: any, hit: any): number?
    local item, kind = shield_of(victim)
    if not kind then
        return nil
    end
    local warded = (kind.ward or NONE)[hit.colour or ""] or 0
    local blunted = if kind.blunts and table.find(kind.blunts, hit.name or "") then SHIELDS.blunting else 0
    local weakness = if kind.weak and kind.weak == hit.colour then SHIELDS.weakness else 0
    return amount * (1 + weakness / 100) * (1 - (warded + blunted) / 100 * wear.soundness(item))
end)

hooks.add("resists", function(fighter: any, name: string): boolean
    local item, kind = shield_of(fighter)
    return kind ~= nil and table.find(kind.proof or NONE, name) ~= nil and not wear.is_broken(item)
end)

return true
