--!strict
-- Turns, and the actions that take one. An order waits for its turn, so typing quickly gains nothing.
--
-- An action is data, since it is saved with its battle. It has a `kind` ("spell", "technique", "module", "item" or
-- "storm") and a `name`, and what it `does` is one of `turns.deeds`. It may have a `target`, with a `range` unless it
-- reaches anywhere. If it is `at_foe`, it goes at the fighter's target unless it has its own.

local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")

local BATTLE = tables.battle

type Deed = { perform: (fighter: any, action: any) -> (), why_not: ((fighter: any, action: any) -> string?)? }

local turns = { deeds = {} :: { [string]: Deed } }

function turns.perform(fighter: any, action: any)
    turns.deeds[action.does].perform(fighter, action)
end

-- `last` is the kind of the last action, or "start".
function turns.length(fighter: any, last: string?): number
    local seconds = BATTLE.turn + ((BATTLE.after :: any)[last or ""] or 0)
    for name, power in fighter.has do
        seconds += ((tables.statuses :: any)[name].turn or 0) * statuses.share(name, power)
        seconds += if power == BATTLE.hyper_power then (BATTLE.hyper_turn :: any)[name] or 0 else 0
    end
    return math.max(BATTLE.shortest_turn, seconds * 100 / (100 + statuses.figure(fighter, "speed")))
end

function turns.wait(fighter: any, last: string?)
    fighter.may_act, fighter.turn_at = false, fighter.battle.clock + turns.length(fighter, last)
end

-- A turn that is not used stays open, and the next still comes round.
function turns.begin(fighter: any)
    local has = fighter.has
    statuses.remove(fighter, "stun")
    turns.wait(fighter)
    fighter.may_act, fighter.battle.has_changed = true, true
    harm.heal(fighter, fighter.max_hp * BATTLE.regen * (has.regen or 0) / 10000)
    fighter.lp = math.min(
        fighter.max_lp,
        fighter.lp + fighter.max_lp * BATTLE.light_regen * (has.lp_regen or 0) / 10000
    )
    fighter.hp = math.max(
        math.min(1, fighter.hp),
        fighter.hp - math.round(fighter.max_hp * BATTLE.poison * (has.poison or 0) / 10000)
    )
    if fighter.fuse then
        fighter.fuse.turns -= 1
        if fighter.fuse.turns == 0 then
            fighter.fuse = nil
            field.say(fighter, "The fuse leaves {actor's} weapon.")
        end
    end
    hooks.fire("turn", fighter)
end

-- Spoils any spell being cast, and starts the wait for a turn again.
function turns.interrupt(fighter: any)
    if fighter.casting then
        field.say(fighter, "{Actor's} {spell} is interrupted.", { spell = fighter.casting.spell.name })
    end
    fighter.casting = nil
    turns.wait(fighter)
end
hooks.add("interrupting", turns.interrupt)

function turns.why_not(fighter: any, action: any): string?
    local cause = statuses.prevents(fighter, action.kind)
    local why_not = turns.deeds[action.does].why_not
    return if cause then `{cause} prevents that.` elseif why_not then why_not(fighter, action) else nil
end

-- Says whether the action is done with. It is not while its target is out of reach. An extra one uses no turn.
function turns.try(fighter: any, action: any, is_extra: boolean?): boolean
    if action.at_foe and not (field.is_up(action.target) and fighter.spares ~= action.target) then
        action.target = fighter.target
    end
    local refusal = turns.why_not(fighter, action)
    if refusal or (action.at_foe and not action.target) or (action.target and action.target.gone) then
        if not action.is_habit then
            fighter.thing:tell(refusal or `There is nobody left for {action.name}.`)
        end
        return true
    elseif action.target and not field.reaches(fighter, action.target, action.range or math.huge) then
        return false
    end
    if not is_extra then
        turns.wait(fighter, action.kind)
    end
    fighter.battle.has_changed = true
    turns.perform(fighter, action)
    hooks.fire("acted", fighter, action)
    return true
end

-- Makes this the fighter's next action, in place of any other. Returns what to tell them, if anything.
function turns.plan(fighter: any, action: any): string?
    local refusal = if fighter.charmed then "Your will is not your own." else turns.why_not(fighter, action)
    if refusal then
        return refusal
    end
    fighter.plan, fighter.goal, fighter.stays =
        action, nil, if action.target == fighter then fighter.stays else nil
    local is_extra = hooks.fire("acts_at_once", fighter, action)
    if is_extra or (fighter.may_act and not fighter.casting) then
        if turns.try(fighter, action, is_extra) then
            fighter.plan = nil
            return nil
        end
        return `You move into range for {action.name}.`
    end
    local due = math.max(
        if fighter.may_act then 0 else fighter.turn_at,
        if fighter.casting then fighter.casting.due else 0
    )
    return `Next: {action.name}, in {math.ceil(due - fighter.battle.clock)}s.`
end

return turns
