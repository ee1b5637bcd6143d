--!strict
-- Gear that is not bought: a new hero's kit, what foes drop, and the prizes of bosses.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local dice = require("base:library/dice")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local market = require("scripts/gear/market")
local results = require("scripts/battle/results")

local RULES = tables.gear_rewards
local DROPS = RULES.drops

local function first_orb(colour: string): any
    return catalogue.where(function(kind: any)
        return kind.type == "orb" and kind.colour == colour
    end)[1]
end

local function first_weapon(hero: any): any
    return catalogue.by_id[(RULES.weapons :: any)[heroes.class(hero).weapon] or ""] or first_orb(hero.colour)
end

hooks.add("endowment", function(omnis: number, hero: any): number
    for _, id in { first_weapon(hero).id, RULES.shield, table.unpack(RULES.kit) } do
        omnis += market.worth(backpack.make(catalogue.by_id[id]))
    end
    return omnis
end)

hooks.add("born", function(hero: any, player: Thing)
    local weapon, shield = first_weapon(hero), catalogue.by_id[RULES.shield]
    backpack.add(hero, weapon).worn = "weapon"
    backpack.add(hero, shield).worn = "shield"
    for _, id in RULES.kit do
        backpack.add(hero, catalogue.by_id[id])
    end
    player:tell(
        `You are handed the {weapon.name}, the {shield.name} and a 'backpack' with a few tonics in it.`
    )
end)

-- Something of class 2, of about a level.
local function rare_gear(level: number, suiting: any): any
    return dice.pick(catalogue.where(function(kind: any)
        local is_near = kind.level <= level and kind.level >= math.min(level, DROPS.highest) - DROPS.levels
        return kind.class == 2 and is_near and (not suiting or catalogue.suits(kind, suiting))
    end))
end

local function common_item(level: number): any
    return dice.pick(catalogue.where(function(kind: any)
        return kind.type == "item" and kind.level <= level
    end))
end

hooks.add("spoils", function(fighter: any, slain: { any })
    for _, foe in slain do
        local kind = if field.happens(DROPS.gear)
            then rare_gear(foe.level, chance(DROPS.fitting) and fighter.hero)
            elseif field.happens(DROPS.item) then common_item(foe.level)
            else nil
        if kind then
            local outcome = if backpack.add(fighter.hero, kind) then "." else ", but your backpack is full."
            results.tell(fighter.thing, `Among the spoils you find the {kind.name}{outcome}`)
        end
    end
end)

-- A sovereign gives its weapon of the type that the hero holds, and its orb to a magic hero who began in its colour.
local function ultimates(hero: any, colour: string): { any }
    local _, held = backpack.worn(hero, "weapon")
    local type = if held then held.type else heroes.class(hero).weapon
    return catalogue.where(function(kind: any)
        return kind.sovereign == colour
            and if kind.summon
                then hero.colours[1].name == colour and catalogue.suits(kind, hero)
                else kind.type == (if type == "orb" then "staff" else type)
    end)
end

hooks.add("prize", function(fighter: any, boss: any): boolean
    local hero, colour = fighter.hero, boss.id:match("^(%a+)_sovereign$")
    local prizes: { any } = if colour
        then ultimates(hero, colour)
        else { rare_gear(boss.level or fighter.battle.place.level or 1, hero) }
    if backpack.room(hero) < #prizes then
        results.tell(
            fighter.thing,
            "Your backpack has no room for the prize. Make some, and 'challenge' again."
        )
        return true
    end
    for _, kind in prizes do
        backpack.add(hero, kind)
        results.tell(fighter.thing, `Your prize is the {kind.name}, of class {kind.class}!`)
    end
    return false
end)

return true
