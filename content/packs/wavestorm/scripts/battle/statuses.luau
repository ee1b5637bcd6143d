--!strict
-- Giving and reading statuses. They are the engine's effects, so `statuses.toml` decides how they stack.
--
-- A fighter `bears` some, and `has` those of them that are in force. Each is a power by its name.

local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local words = require("base:library/words")

local ALL: { [string]: any } = tables.statuses :: any
local BATTLE = tables.battle

local statuses = {}

function statuses.title(name: string): string
    return if name == "lp_regen" then "LP Regen" else words.capital(name)
end

function statuses.listed(names: { string }): string
    local titles = {}
    for _, name in names do
        table.insert(titles, statuses.title(name))
    end
    return words.listed(titles)
end

-- How much of its usual effect a status has. The power of Frenzy and Exhaust says only whether they are hyper.
function statuses.share(name: string, power: number): number
    return if name == "frenzy" or name == "exhaust" then 1 else power / 100
end

function statuses.refresh(fighter: any)
    local before = fighter.bears
    fighter.has, fighter.bears, fighter.forbidden, fighter.pace, fighter.statuses = {}, {}, {}, 1, {}
    for _, effect in fighter.thing:effects() :: { HeldEffect } do
        local name = effect.id:match("^wavestorm:(.*)") or ""
        if ALL[name] then
            fighter.bears[name], fighter.has[name] =
                effect.power, if effect.in_force then effect.power else nil
            table.insert(fighter.statuses, name)
        end
    end
    for name in fighter.has do
        fighter.pace *= ALL[name].pace or 1
        for _, deed in (ALL[name].forbids or {}) :: { string } do
            fighter.forbidden[deed] = statuses.title(name)
        end
    end
    fighter.battle.has_news = true
    if fighter.bears.exhaust and not before.exhaust and hooks.fire("exhausted", fighter) then
        fighter.thing:remove_effect("exhaust")
    end
end

-- A statistic as it stands. `guard` and `ward` divide physical and magical damage, as percentages.
function statuses.figure(fighter: any, id: string): number
    local value = if id == "guard"
        then 100 + statuses.figure(fighter, "defence")
        elseif id == "ward" then 100 + statuses.figure(fighter, "warding")
        else fighter.stats[id]
    for name, power in fighter.has do
        local times, plus = ALL[name].times, ALL[name].plus
        local share = statuses.share(name, power)
        value *= if times and times[id] then math.max(0, 1 + (times[id] / 100 - 1) * share) else 1
        value += if plus and plus[id] then plus[id] * share else 0
    end
    return hooks.fold("figure", value, fighter, id)
end

-- Why a fighter cannot do a deed: "step", "blow", "spell", "technique", "module", "item" or "storm".
function statuses.prevents(fighter: any, deed: string): string?
    return if fighter.dead
        then "Your fall"
        else fighter.forbidden[deed] or hooks.fire("prevents", fighter, deed)
end

local function is_resisted(fighter: any, name: string, how: any): boolean
    local lands = ALL[name].lands and math.min(100, math.round(ALL[name].lands * (how.strength or 100) / 100))
    if fighter.kind and table.find(fighter.kind.immune or {}, name) then
        return true
    end
    return not how.sure and ((lands and not chance(lands)) or hooks.fire("resists", fighter, name) == true)
end

-- `how` may have `by`, `seconds`, a `power` or else a `strength` in percent, and be `sure`, `hyper` or `quiet`.
function statuses.give(fighter: any, name: string, how: any): boolean
    if not field.is_up(fighter) then
        return false
    end
    local is_frantic, strength = name == "frenzy" or name == "exhaust", how.strength or 100
    local is_hyper = how.hyper or (name == "frenzy" and fighter.bears.haste)
    local power = how.power or (if is_hyper then BATTLE.hyper_power elseif is_frantic then 100 else strength)
    local took = not hooks.fire("refuses_status", fighter, name)
        and not is_resisted(fighter, name, how)
        and fighter.thing:give_effect(name, { power = math.round(power), seconds = how.seconds })
    -- A stronger or weaker spell of a timed status lasts longer or shorter.
    local rescaled: { HeldEffect } = if took
            and strength ~= 100
            and not how.seconds
        then fighter.thing:effects()
        else {}
    for _, effect in rescaled do
        if effect.id == `wavestorm:{name}` and effect.seconds then
            fighter.thing:remove_effect(name)
            fighter.thing:give_effect(
                name,
                { power = math.round(power), seconds = effect.seconds * strength / 100 }
            )
        end
    end
    statuses.refresh(fighter)
    if not how.quiet then
        local outcome = if not took
            then "{status} has no effect on {actor}."
            elseif fighter.has[name] then "{Actor} {have|has} {status}."
            else "{Actor} {have|has} {status}, but it is cancelled out."
        field.say(fighter, outcome, { status = statuses.title(name) })
    end
    if took and fighter.casting and fighter.forbidden.spell then
        hooks.fire("interrupting", fighter)
    end
    return took
end

function statuses.remove(fighter: any, name: string): boolean
    return fighter.bears[name] ~= nil and fighter.thing:remove_effect(name)
end

-- What a module keeps up stays, and so does Haste under Frenzy or Exhaust.
function statuses.dispel(fighter: any, names: { string })
    local removed = {}
    for _, name in names do
        local stays = hooks.fire("keeps_status", fighter, name)
            or (name == "haste" and (fighter.bears.frenzy or fighter.bears.exhaust))
        if not stays and statuses.remove(fighter, name) then
            table.insert(removed, name)
        end
    end
    local outcome = if #removed > 0
        then "{Actor} {lose|loses} {statuses}."
        else "{Actor} {have|has} nothing to lose by it."
    field.say(fighter, outcome, { statuses = statuses.listed(removed) })
end

-- Ends every effect of the realm's.
function statuses.strip(thing: Thing)
    for _, effect in thing:effects() do
        if effect.id:match("^wavestorm:") then
            thing:remove_effect(effect.id)
        end
    end
end

return statuses
