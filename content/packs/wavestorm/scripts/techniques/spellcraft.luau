--!strict
-- Techniques that change a spell to come: one's own, or a foe's.

local book = require("scripts/techniques/book")
local effects = require("scripts/magic/effects")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local spells = require("scripts/magic/book")
local stances = require("scripts/techniques/stances")

local BATTERY = book.by_id.battery

-- If its target has fallen, it goes to the next foe.
local function release_again(cast: any, strength: number)
    local caster, copy = cast.caster, table.clone(cast)
    local enemies = field.enemies(caster)
    copy.target = if table.find(enemies, cast.target) then cast.target else field.nearest(caster, enemies)
    copy.strength = strength
    if copy.target and field.is_up(caster) then
        effects.release(copy)
    end
end

local function discharge(fighter: any)
    local stored, counts = fighter.stored, {} :: { [string]: number }
    fighter.stored = nil
    field.say(fighter, "{Actor's} Battery discharges.")
    for _, cast in stored do
        counts[cast.spell.name] = (counts[cast.spell.name] or 0) + 1
    end
    for _, cast in stored do
        release_again(cast, cast.strength * (1 + (counts[cast.spell.name] - 1) / BATTERY.bonus_share))
    end
end

function book.deeds.battery(use: any)
    local fighter = use.fighter
    if fighter.stored and #fighter.stored >= BATTERY.most then
        discharge(fighter)
    else
        stances.take(fighter, BATTERY, fighter)
    end
end

local function store(cast: any)
    local caster = cast.caster
    caster.stored = caster.stored or {}
    table.insert(caster.stored, cast)
    local values = { spell = cast.spell.name, count = tostring(#caster.stored) }
    field.say(caster, "{Actor} {store|stores} {spell}, which makes {count}.", values)
end

hooks.add("releasing", function(cast: any): boolean?
    local caster, is_attack = cast.caster, cast.spell.attack
    cast.sure = stances.drop(caster, "impel") ~= nil or cast.sure
    local augment = not is_attack and stances.drop(caster, "augment")
    if augment then
        cast.strength *= augment.power / 100
    elseif is_attack and stances.drop(caster, "battery") then
        store(cast)
        return true
    end
    return nil
end)

-- A spell that a fuse paid for has its usual cost the second time.
local function fire_salvo(cast: any, salvo: any)
    local caster = cast.caster
    local cost = spells.cost(caster, spells.by_name[cast.spell.name] or cast.spell)
    for _ = 2, salvo.casts do
        if caster.lp >= cost and #field.enemies(caster) > 0 then
            caster.lp -= cost
            release_again(cast, cast.strength)
        end
    end
end

hooks.add("released", function(cast: any)
    local salvo = cast.spell.attack and stances.drop(cast.caster, "salvo")
    if salvo then
        fire_salvo(cast, salvo)
    end
    if cast.spell.attack and cast.caster.stored then
        discharge(cast.caster)
    end
end)

hooks.add("fallen", function(victim: any)
    victim.stored, victim.has_crossfire = nil, nil
end)

hooks.add("condition", function(notes: { string }, fighter: any)
    if fighter.stored then
        table.insert(notes, `{#fighter.stored} stored`)
    end
end)

hooks.add("incoming_spell", function(cast: any, victim: any)
    local id = if cast.spell.attack then "cutback" else "compress"
    local ward = not cast.spell.helpful and stances.drop(victim, id)
    if ward then
        cast.strength *= ward.power / 100
        field.say(victim, "{Actor's} {ward} weakens {spell}.", { ward = ward.name, spell = cast.spell.name })
    end
end)

hooks.add("spell_delay", function(delay: number, fighter: any): number?
    local launch = stances.find(fighter, "launch")
    return launch and delay * launch.technique.power / 100
end)

-- Crossfire opens as the spell begins, since most spells take the whole of a turn to cast.
local function fits_crossfire(fighter: any, action: any): boolean
    return fighter.has_crossfire == true
        and (action.kind == "technique" or action.kind == "module")
        and action.name ~= book.by_id.crossfire.name
end
hooks.add("acts_at_once", fits_crossfire)

hooks.add("acted", function(fighter: any, action: any)
    local cast = action.kind == "spell" and fighter.casting
    if fits_crossfire(fighter, action) then
        fighter.has_crossfire = nil
    elseif cast and cast.spell.attack and not cast.into and stances.drop(fighter, "crossfire") then
        fighter.has_crossfire = true
        fighter.thing:tell("Crossfire! Use a technique or a module now, before your next turn.")
    end
end)

hooks.add("turn", function(fighter: any)
    fighter.has_crossfire = nil
end)

return true
