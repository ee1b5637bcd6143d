--!strict
-- What a spell does once it goes off.

local colours = require("scripts/magic/colours")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")
local walking = require("scripts/battle/walking")

local MAGIC = tables.magic

-- A cast has `caster`, `spell`, `target` and `strength`, a percentage. One that is `sure` heeds no colour, hour or resistance.
local does: { [string]: (cast: any, victim: any) -> () } = {}
local effects = {}

local function force(cast: any): number
    local caster = cast.caster
    local channelled = if cast.spell.attack
        then (caster.knack.channel or 0) / 100 * statuses.figure(caster, "attack")
        else 0
    return (statuses.figure(caster, "magic") + channelled) * cast.spell.power * cast.strength / 10000
end

-- A spell of several colours strikes as whichever does best.
local function strike(cast: any, victim: any): number
    local caster, spell, best, colour = cast.caster, cast.spell, 0, nil
    for _, name in spell.colours do
        local edge, boost =
            colours.edge(name, victim.colour), colours.boost(name, caster.battle.place, caster)
        local share = (1 + (if cast.sure then math.max(0, edge) else edge) / 100) * (1 + boost / 100)
        if share > best then
            best, colour = share, name
        end
    end
    local amount = force(cast) * (if colour then best else 1)
    local lost = harm.deal(
        victim,
        { amount = amount, by = caster, kind = "magic", colour = colour, name = spell.name, spell = spell }
    )
    walking.knock(victim, caster, spell.knock)
    return lost
end

function does.harm(cast, victim)
    strike(cast, victim)
end

function does.drain(cast, victim)
    harm.heal(cast.caster, strike(cast, victim), cast.spell.name)
end

function does.heal(cast, victim)
    harm.heal(victim, force(cast), cast.spell.name)
end

function does.revive(cast, victim)
    harm.revive(victim, MAGIC.revive_health * cast.strength / 100)
end

function does.kill(cast, victim)
    if not (chance(MAGIC.kill_chance) and harm.slay(victim, cast.caster, cast.sure)) then
        field.say(victim, "{Actor} {shrug|shrugs} it off.")
    end
end

function does.give(cast, victim)
    local caster = cast.caster
    for _, name in cast.spell.statuses do
        local rescued = MAGIC.rescue.least
            + caster.studied
            - 1
            + statuses.figure(caster, "magic") // MAGIC.rescue.per_magic
        statuses.give(victim, name, {
            by = caster,
            sure = cast.sure,
            hyper = cast.spell.does == "hyper",
            power = if name == "rescue" then math.min(100, rescued) else nil,
            strength = cast.strength,
        })
    end
end
does.inflict, does.hyper = does.give, does.give

function does.remove(cast, victim)
    statuses.dispel(victim, cast.spell.statuses)
end

function effects.takes_fuse(fighter: any): boolean
    return not fighter.weapon.unfusable and fighter.weapon.type ~= "orb"
end

function effects.fuse_weapon(fighter: any, spell: any)
    if not effects.takes_fuse(fighter) then
        field.say(fighter, "{Actor's} weapon will not take a fuse.")
        return
    end
    fighter.fuse = { spell = spell, turns = MAGIC.weapon_turns }
    field.say(fighter, "{Actor's} weapon takes up {spell}.", { spell = spell.name })
    hooks.fire("weapon_fused", fighter, spell)
end

function does.arm(cast, victim)
    effects.fuse_weapon(victim, cast.spell)
end

local function victims_of(cast: any): { any }
    local spell, target, found = cast.spell, cast.target, {}
    if not spell.all and spell.area == 0 then
        return { target }
    end
    local side: { any } = if spell.helpful then field.allies(cast.caster) else field.enemies(cast.caster)
    for _, other in side do
        if spell.all or field.distance(other, target) <= spell.area then
            table.insert(found, other)
        end
    end
    return found
end

-- In percent. The spell that removes Reflect gets through it, and a module's Reflect is only as sure as its power.
function effects.chance_of_bounce(spell: any, victim: any): number
    local gets_through = spell.tier ~= 1 or (spell.does == "remove" and table.find(spell.statuses, "reflect"))
    return if gets_through then 0 else victim.has.reflect or 0
end

local function is_reflected(cast: any, victim: any): boolean
    local percent = effects.chance_of_bounce(cast.spell, victim)
    return victim ~= cast.caster and percent > 0 and (percent >= 100 or chance(percent))
end

-- Has the spell take effect at once, at no cost.
function effects.release(cast: any)
    local caster, spell = cast.caster, cast.spell
    for _, aimed_at in victims_of(cast) do
        local victim = aimed_at
        if is_reflected(cast, victim) then
            field.say(victim, "{spell} bounces off {actor}.", { spell = spell.name })
            victim = caster
        end
        local own = hooks.fold("incoming_spell", table.clone(cast), victim)
        if not spell.helpful and not own.sure and field.happens(statuses.figure(victim, "elude")) then
            field.say(victim, "{Actor} {evade|evades} {spell}.", { spell = spell.name })
        elseif not victim.gone and (victim.dead == true) == (spell.does == "revive") then
            does[spell.does](own, victim)
        end
    end
end

return effects
