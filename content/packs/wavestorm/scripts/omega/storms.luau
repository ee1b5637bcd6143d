--!strict
-- Who has which Omega Storms, and what each does.

local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local hooks = require("base:library/hooks")
local meter = require("scripts/omega/meter")
local statuses = require("scripts/battle/statuses")
local turns = require("scripts/battle/turns")

local STORMS: { [string]: any } = tables.storms :: any
local POWERS: { [string]: string } = { physical = "attack", magic = "magic" }

local storms = {}

-- The class's own comes first.
function storms.known(fighter: any): { any }
    local known = {}
    for _, id in hooks.fold("omega_storms", { fighter.hero.class }, fighter) :: { string } do
        if STORMS[id] and not table.find(known, STORMS[id]) then
            table.insert(known, STORMS[id])
        end
    end
    return known
end

function storms.is_hostile(storm: any): boolean
    return storm.kind ~= nil or storm.inflicts ~= nil
end

-- Of each hit, before defences.
function storms.damage(fighter: any, storm: any): number
    return statuses.figure(fighter, POWERS[storm.kind]) * storm.power / 100
end

local function batter(fighter: any, storm: any, foe: any)
    for _ = 1, if storm.kind then storm.hits or 1 else 0 do
        local amount = storms.damage(fighter, storm)
        harm.deal(foe, { amount = amount, by = fighter, kind = storm.kind, name = storm.name, storm = storm })
    end
    for _, name in (storm.inflicts or {}) :: { string } do
        statuses.give(foe, name, { by = fighter, sure = true })
    end
end

local function bless(fighter: any, storm: any, ally: any)
    if storm.heals then
        harm.heal(ally, ally.max_hp * storm.heals / 100, storm.name)
    end
    if storm.lights then
        ally.lp = math.min(ally.max_lp, ally.lp + ally.max_lp * storm.lights / 100)
        field.say(ally, "Light wells up in {actor}.")
    end
    for _, name in (storm.gives or {}) :: { string } do
        statuses.give(ally, name, { by = fighter, sure = true })
    end
end

-- An action for `turns.plan`. A storm reaches the whole field, and cannot be dodged or reflected.
function storms.action(fighter: any, storm: any, target: any): any
    local is_hostile = storms.is_hostile(storm)
    local action: any =
        { kind = "storm", does = "storm", storm = storm, name = storm.name, at_foe = is_hostile }
    action.target = if is_hostile then target else fighter
    return action
end

local function why_not_storm(fighter: any, action: any): string?
    local storm = action.storm
    return if fighter.omega < storm.cost
        then `{storm.name} takes {storm.cost} Omega Points, and you have {math.floor(fighter.omega)}.`
        else hooks.fire("refuses_storm", fighter, storm)
end

local function perform_storm(fighter: any, action: any)
    local storm, is_hostile = action.storm, action.at_foe
    field.say(fighter, "{magic}{Actor} {unleash|unleashes} {storm}!{/}", { storm = storm.name })
    fighter.omega_rise = nil
    meter.set(fighter, fighter.omega - storm.cost)
    local reached: { any } = if not storm.all
        then { action.target }
        elseif is_hostile then field.enemies(fighter)
        else field.allies(fighter)
    local affect: (any, any, any) -> () = if is_hostile then batter else bless
    for _, other in reached do
        affect(fighter, storm, other)
    end
    hooks.fire("stormed", fighter, storm)
end

turns.deeds.storm = { why_not = why_not_storm, perform = perform_storm }

-- Whatever bars a technique bars a storm.
hooks.add("prevents", function(fighter: any, deed: string): string?
    return if deed == "storm" then fighter.forbidden.technique else nil
end)

return storms
