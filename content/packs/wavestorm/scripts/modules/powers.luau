--!strict
-- What each kind of module does while it runs. `upkeep` has those that keep up a status.

local dice = require("base:library/dice")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local rack = require("scripts/modules/rack")

local RULES = tables.module_rules

local powers = {}

-- In percent.
function powers.resistance(level: number): number
    return RULES.resistance.base + RULES.resistance.level * level
end

function powers.storm(module: any): any
    return (tables.storms :: any)[module.id]
end

local function resists(fighter: any, name: string): boolean
    return rack.find(rack.of(fighter), "resist", name) ~= nil and chance(powers.resistance(fighter.level))
end

hooks.add("resists", function(fighter: any, name: string): boolean
    return name ~= "exhaust" and resists(fighter, name)
end)

-- Exhaust Resist is only for the Exhaust that a Frenzy leaves, and by then the Frenzy has gone.
hooks.add("tick", function(battle: any)
    for _, fighter in battle.fighters do
        fighter.was_frenzied = fighter.bears.frenzy
    end
end)

hooks.add("exhausted", function(fighter: any): boolean
    local is_spared = fighter.was_frenzied ~= nil and not fighter.bears.frenzy and resists(fighter, "exhaust")
    if is_spared then
        field.say(fighter, "{Actor} {come|comes} out of the Frenzy unwearied.")
    end
    return is_spared
end)

hooks.add("figure", function(value: number, fighter: any, id: string): number
    local module = rack.find(rack.of(fighter), "raise", id)
    return if module then value + module.amount else value
end)

hooks.add("boost", function(boost: number, caster: any, colour: any): number
    for _, module in rack.of(caster) do
        if module.does == "boost" and (module.what == colour.season or module.what == colour.hour) then
            boost += module.amount
        end
    end
    return boost
end)

for _, moment in { "wear", "spell_cost", "technique_cost", "technique_points" } do
    hooks.add(moment, function(value: number, fighter: any): number
        return rack.scaled(fighter, moment, value)
    end)
end

hooks.add("gain", function(amount: number, fighter: any, kind: string): number
    return rack.scaled(fighter, kind, amount)
end)

hooks.add("struck", function(fighter: any, victim: any)
    local module = victim.casting and rack.find(rack.of(fighter), "breach")
    if module and dice.one_in(module.amount) then
        hooks.fire("interrupting", victim)
    end
end)

hooks.add("weapon", function(weapon: any, fighter: any): any
    local module = rack.find(rack.of(fighter), "grip")
    if module and table.find(RULES.grip.weapons, weapon.type) then
        weapon.power *= module.amount / 100
        weapon.delay *= RULES.grip.delay / 100
    end
    return weapon
end)

hooks.add("hands", function(hands: number, hero: any): number
    local module = rack.find(rack.running(hero), "hands")
    return if module then module.amount else hands
end)

-- A module gives the Omega Storm of its own id, if there is one. It need not be switched on for that.
hooks.add("omega_storms", function(storms: { string }, fighter: any): { string }
    for _, module in tables.modules do
        if powers.storm(module) and not rack.why_unusable(fighter.hero, module) then
            table.insert(storms, module.id)
        end
    end
    return storms
end)

return powers
