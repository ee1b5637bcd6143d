--!strict
-- Break points: what adds them, and what they take from a weapon or a shield.

local backpack = require("scripts/gear/backpack")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")

local RATES, SOUNDNESS = tables.gear.wear, tables.gear.soundness

local wear = {}

-- How full its meter is, from 0 to 1.
function wear.share(item: any): number
    local bp = backpack.kind(item).bp
    return if bp then math.min(1, (item.wear or 0) / bp) else 0
end

function wear.is_broken(item: any): boolean
    return wear.share(item) == 1
end

-- The share of its power that is left, in steps of a hundredth.
function wear.soundness(item: any): number
    local left = 100 - math.round(wear.share(item) * SOUNDNESS.loss)
    return (if wear.is_broken(item) then SOUNDNESS.broken else left) / 100
end

-- Sets the break points of something that a fighter carries. `math.huge` breaks it, and 0 mends it.
function wear.set(fighter: any, item: any, points: number)
    local kind, before, soundness = backpack.kind(item), wear.share(item), wear.soundness(item)
    local warning = SOUNDNESS.warning / 100
    item.wear = math.min(points, kind.bp)
    if wear.soundness(item) ~= soundness then
        hooks.fire("soundness_changed", fighter, item, soundness)
    end
    if fighter.battle and before < 1 and wear.is_broken(item) then
        field.say(fighter, "{danger}There is a crack, and {actor's} {gear} breaks!{/}", { gear = kind.name })
    elseif fighter.battle and before < warning and wear.share(item) >= warning then
        fighter.thing:tell(`Your {kind.name} will not take much more. A shop can 'repair' it.`)
    end
end

function wear.add(fighter: any, slot: string, points: number)
    local item = fighter.hero and backpack.worn(fighter.hero, slot)
    if item and not wear.is_broken(item) then
        item.uses = (item.uses or 0) + 1
        wear.set(fighter, item, (item.wear or 0) + hooks.fold("wear", points, fighter))
    end
end

hooks.add("struck", function(fighter: any)
    wear.add(fighter, "weapon", RATES.weapon)
    if fighter.weapon.second then
        wear.add(fighter, "second", RATES.weapon)
    end
end)

hooks.add("harmed", function(victim: any, _: number, hit: any)
    if hit.kind == "physical" then
        wear.add(victim, "shield", RATES.shield)
    end
end)

hooks.add("weapon_fused", function(fighter: any)
    wear.add(fighter, "weapon", RATES.fuse)
end)

return wear
