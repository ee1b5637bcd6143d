--!strict
-- The one path for damage: the defences, the loss, waking, stunning, and then Rescue or a fall.

local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")

local BATTLE = tables.battle
local DEFENCES: { [string]: string } = { physical = "guard", magic = "ward" }

local harm = {}

function harm.fall(victim: any, by: any)
    local rescue = victim.has.rescue
    if rescue then
        statuses.remove(victim, "rescue")
        victim.hp = math.max(1, math.round(victim.max_hp * rescue / 100))
        field.say(victim, "{Actor} {fall|falls}, and {are|is} up again by Rescue.")
        return
    end
    field.say(victim, "{danger}{Actor} {fall|falls}.{/}")
    victim.hp, victim.dead, victim.casting, victim.plan, victim.fuse, victim.held =
        0, true, nil, nil, nil, nil
    statuses.strip(victim.thing)
    hooks.fire("fallen", victim, by)
end

-- An instant kill, which bosses and some others resist. Says whether it worked.
function harm.slay(victim: any, by: any, is_sure: boolean?): boolean
    if
        not field.is_up(victim)
        or (victim.kind and victim.kind.boss)
        or (not is_sure and hooks.fire("resists", victim, "kill"))
    then
        return false
    end
    harm.fall(victim, by)
    return true
end

function harm.is_stopped(victim: any, kind: string): boolean
    for name in victim.has do
        if table.find((tables.statuses :: any)[name].stops or {}, kind) then
            return true
        end
    end
    return false
end

-- `hit` has an `amount`, a `kind` ("physical", "magic" or "pure"), and perhaps `by`, `colour` and `spell`. With a `name` it is
-- announced, and otherwise it goes in the summary of blows. Returns what was lost.
function harm.deal(victim: any, hit: any): number
    if not field.is_up(victim) then
        return 0
    end
    local defence, amount = DEFENCES[hit.kind], hit.amount
    if defence then
        amount *= (100 - BATTLE.spread + random(2 * BATTLE.spread + 1)) / math.max(
            1,
            statuses.figure(victim, defence)
        )
    end
    amount = hooks.fold("harm", if harm.is_stopped(victim, hit.kind) then 0 else amount, victim, hit)
    -- A fraction is a chance of one more, so that light blows are not all rounded alike.
    amount = math.floor(amount) + (if field.happens(amount % 1 * 100) then 1 else 0)
    hit.before = victim.hp
    victim.hp -= amount
    victim.battle.has_changed = true
    if hit.name then
        field.say(
            victim,
            "{attack} hits {actor} for {amount}.",
            { attack = hit.name, amount = tostring(amount) }
        )
    else
        hooks.fire("tallied", hit.by, victim, amount)
    end
    if victim.hp <= 0 then
        harm.fall(victim, hit.by)
    elseif hit.by ~= victim and statuses.remove(victim, "sleep") then
        field.say(victim, "{Actor} {wake|wakes}.")
    end
    if amount >= victim.max_hp * BATTLE.stun / 100 and statuses.give(victim, "stun", {}) then
        hooks.fire("interrupting", victim)
    end
    hooks.fire("harmed", victim, amount, hit)
    return math.min(amount, math.ceil(hit.before))
end

-- With a `name`, it is announced.
function harm.heal(fighter: any, amount: number, name: string?)
    if field.is_up(fighter) then
        local gained = math.min(math.round(amount), fighter.max_hp - fighter.hp)
        fighter.hp += gained
        fighter.battle.has_changed = true
        if name then
            field.say(
                fighter,
                "{cure} heals {actor} for {amount}.",
                { cure = name, amount = tostring(math.round(gained)) }
            )
        end
    end
end

function harm.revive(fighter: any, percent: number, near: Spot?)
    if fighter.dead and not fighter.gone then
        local spot = field.free_spot(fighter.battle, near or fighter)
        fighter.x, fighter.y, fighter.dead = spot.x, spot.y, nil
        fighter.hp = math.clamp(math.round(fighter.max_hp * percent / 100), 1, fighter.max_hp)
        field.say(fighter, "{Actor} {stand|stands} up again.")
        hooks.fire("revived", fighter)
    end
end

return harm
