--!strict
-- From an order to cast or fuse, through the casting delay, to the spell's going off.

local book = require("scripts/magic/book")
local effects = require("scripts/magic/effects")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local turns = require("scripts/battle/turns")

local casting = {}

local function colours_held(fighter: any): number
    local count = 0
    for _, held in (fighter.held or {}) :: { any } do
        count += #held.colours
    end
    return count
end

local function hand_over(cast: any)
    local ally = cast.target
    ally.held = ally.held or {}
    while colours_held(ally) + #cast.spell.colours > 2 do
        table.remove(ally.held, 1)
    end
    table.insert(ally.held, book.by_name[cast.spell.name] or cast.spell)
    field.say(cast.caster, "{Actor} {fuse|fuses} {spell} into {target}.", { spell = cast.spell.name }, ally)
    ally.thing:tell("Type 'spells' to see what you can make of it.")
end

function casting.finish(fighter: any)
    local cast = fighter.casting
    fighter.casting = nil
    if cast.into == "weapon" then
        effects.fuse_weapon(fighter, cast.spell)
        return
    elseif not field.is_up(cast.target) and cast.spell.does ~= "revive" then
        -- The light is spent, so it goes to whoever is next.
        cast.target = if cast.spell.helpful or cast.into then fighter else fighter.target
    end
    if cast.into then
        hand_over(cast)
    elseif cast.target and not hooks.fire("releasing", cast) then
        effects.release(cast)
        hooks.fire("released", cast)
    end
end

-- An action for `turns.plan`. `into` is "weapon" or "ally", for a fuse.
function casting.action(fighter: any, spell: any, target: any, into: string?): any
    local action: any =
        { kind = "spell", name = spell.name, target = target, at_foe = not (spell.helpful or into) }
    action.does, action.spell, action.into = "spell", spell, into
    action.range = if spell.all
        then nil
        elseif action.at_foe then fighter.range
        else tables.magic.helping_range
    return action
end

local function why_not_spell(fighter: any, action: any): string?
    local spell, into, target = action.spell, action.into, action.target
    local cost = book.cost(fighter, spell)
    return if fighter.lp < cost
        then `{spell.name} takes {cost} LP.`
        elseif spell.spends_fuses and not fighter.held then "You hold no fuse now."
        elseif
            spell.does == "arm"
            and not into
            and not effects.takes_fuse(target)
        then "That weapon will not take a fuse."
        else nil
end

local function perform_spell(fighter: any, action: any)
    local spell, into = action.spell, action.into
    local delay = book.delay(fighter, spell)
    fighter.lp -= book.cost(fighter, spell)
    fighter.held = if spell.spends_fuses then nil else fighter.held
    fighter.casting = {
        caster = fighter,
        spell = spell,
        target = action.target,
        strength = spell.strength or 100,
        into = into,
        due = fighter.battle.clock + delay,
    }
    if delay == 0 then
        casting.finish(fighter)
    else
        local aim = if into or action.target == fighter then "" else " at {target}"
        local values = { spell = spell.name, delay = tostring(delay) }
        field.say(fighter, "{Actor} {begin|begins} {spell}" .. aim .. " ({delay}s).", values, action.target)
    end
end

turns.deeds.spell = { why_not = why_not_spell, perform = perform_spell }

return casting
