--!strict
-- The Omega meter. Only heroes have one, and it lasts from battle to battle.
--
-- The sheet's `omega` has its `points`, and the time when it `ebbs` if it has been full.

local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")

local OMEGA = tables.omega
local SPEEDS: { [string]: any } = OMEGA.speeds :: any
local HOUR = 3600
local ADVICE = "No status can touch you until you spend some of it. Type 'omega'."

local meter = {}

function meter.saved(hero: any): number
    local saved = hero.omega
    local hours = if saved.ebbs then math.max(0, game.now() - saved.ebbs) / HOUR else 0
    return math.max(0, (saved.points or 0) - hours * OMEGA.ebb)
end

function meter.is_full(fighter: any): boolean
    return (fighter.omega or 0) >= OMEGA.full
end

local function save(fighter: any)
    local now, ebbs = game.now(), fighter.hero.omega.ebbs
    local is_ebbing = ebbs and ebbs <= now and fighter.omega > 0
    fighter.hero.omega = {
        points = fighter.omega,
        ebbs = if meter.is_full(fighter) then now + OMEGA.holds * HOUR elseif is_ebbing then now else nil,
    }
end

function meter.set(fighter: any, points: number)
    local was_full = meter.is_full(fighter)
    fighter.omega = math.clamp(points, 0, OMEGA.full)
    if was_full and meter.is_full(fighter) then
        return
    end
    save(fighter)
    if meter.is_full(fighter) then
        local names: { string } = fighter.statuses
        for _, name in table.clone(names) do
            statuses.remove(fighter, name)
        end
        field.say(fighter, "{magic}{Actor's} Omega meter is full.{/}")
        fighter.thing:tell(ADVICE)
    elseif was_full then
        hooks.fire("omega_lowered", fighter)
    end
end

-- Its helpful statuses, less its harmful ones.
local function fortune(fighter: any): number
    local count = 0
    for name in fighter.has do
        count += if SPEEDS[name] then 0 elseif (tables.statuses :: any)[name].harmful then -1 else 1
    end
    return count
end

local function by_speed(fighter: any, way: string): number
    local share = 1
    for name in fighter.has do
        share *= if SPEEDS[name] then SPEEDS[name][way] / 100 else 1
    end
    return share
end

local function bounded(percent: number): number
    return 1 + math.clamp(percent, -OMEGA.limit, OMEGA.limit) / 100
end

local function rise(victim: any, by: any, percent_lost: number): number
    local might = statuses.figure(by, "attack") / math.max(1, statuses.figure(victim, "attack")) - 1
    local share = bounded(might * OMEGA.might)
        * bounded((fortune(by) - fortune(victim)) * OMEGA.per_status)
        * by_speed(by, "gives")
        * by_speed(victim, "receives")
    return math.min(OMEGA.most, percent_lost * share * OMEGA.rise * statuses.figure(victim, "rage") / 10000)
end

-- A full meter is not worn down by attacking, and one that is driven by something else heeds no hits.
local function is_moved_by_hits(fighter: any): boolean
    return fighter.omega ~= nil
        and field.is_up(fighter)
        and not meter.is_full(fighter)
        and not hooks.fire("omega_driven", fighter)
end

hooks.add("harmed", function(victim: any, damage: number, hit: any)
    local by = hit.by
    if damage <= 0 or not by or by == victim then
        return
    end
    if is_moved_by_hits(victim) then
        victim.omega_rise = rise(victim, by, 100 * damage / hit.before)
        meter.set(victim, victim.omega + victim.omega_rise)
    end
    if by.omega_rise and hit.kind ~= "pure" and not hit.storm and is_moved_by_hits(by) then
        meter.set(by, by.omega - by.omega_rise * OMEGA.fall / 100)
        by.omega_rise = nil
    end
end)

hooks.add("entered", function(fighter: any)
    fighter.omega = fighter.hero and meter.saved(fighter.hero)
    if meter.is_full(fighter) then
        statuses.strip(fighter.thing)
        field.brief(fighter, `Your Omega meter is full. {ADVICE}`)
    end
end)

hooks.add("refuses_status", meter.is_full)

return meter
