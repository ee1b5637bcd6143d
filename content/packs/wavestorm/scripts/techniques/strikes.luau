--!strict
-- Techniques that strike with the weapon.

local blows = require("scripts/battle/blows")
local book = require("scripts/techniques/book")
local dice = require("base:library/dice")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local wear = require("scripts/gear/wear")

local deeds = book.deeds

-- Wear takes nothing from a technique, until the weapon breaks.
local function percent_of(weapon: any, technique: any): number
    local soundness = if weapon.is_broken then 1 else weapon.soundness or 1
    return technique.power * book.blows_in_attack(weapon) / soundness
end

function deeds.strike(use: any)
    local fighter, technique = use.fighter, use.technique
    for _, target in use.targets do
        for _ = 1, technique.hits or 1 do
            if field.is_up(fighter) and field.is_up(target) then
                blows.strike(
                    fighter,
                    target,
                    { percent = percent_of(fighter.weapon, technique), name = technique.name }
                )
            end
        end
    end
end

function deeds.strain(use: any)
    deeds.strike(use)
    wear.add(use.fighter, "weapon", use.technique.wear)
end

function deeds.force(use: any)
    deeds.blast(use)
    if dice.one_in(use.technique.odds) then
        wear.add(use.fighter, "weapon", math.huge)
    end
end

hooks.add("struck", function(_: any, victim: any, _: number, how: any)
    local rupture = book.by_id.rupture
    if how.name == rupture.name and victim.casting and dice.one_in(rupture.odds) then
        hooks.fire("interrupting", victim)
    end
end)

return true
