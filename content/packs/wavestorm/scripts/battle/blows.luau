--!strict
-- One physical attack.

local colours = require("scripts/magic/colours")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")
local walking = require("scripts/battle/walking")

local BATTLE = tables.battle

local blows = {}

local function is_venomous(fuse: any): boolean
    return fuse ~= nil and fuse.spell.does == "inflict"
end

-- The weapon's colour, and what that multiplies a blow by.
local function tint(fighter: any, victim: any): (string?, number)
    local fuse = fighter.fuse
    if fuse and not is_venomous(fuse) then
        local edge = colours.edge(fuse.spell.colour, victim.colour)
        local scaled = if edge > 0 then edge * fuse.spell.fused / 100 else edge
        return fuse.spell.colour, (1 + scaled / 100) * (1 + (fighter.knack.edge or 0) / 100)
    end
    local own = if fighter.knack.tinted then fighter.colour else nil
    return own, 1 + colours.edge(own, victim.colour) / 100
end

-- The chances add up, and Stop takes over those of Sleep and Slow.
local function pass_on_statuses(fighter: any, victim: any)
    if not (fighter.weapon.inflicts or is_venomous(fighter.fuse)) then
        return
    end
    local chances: { [string]: number } = table.clone(fighter.weapon.inflicts or {})
    for _, name in (if is_venomous(fighter.fuse) then fighter.fuse.spell.statuses else {}) :: { string } do
        chances[name] = (chances[name] or 0)
            + (fighter.weapon.fusing or tables.magic.weapon_chance) / 10 * (fighter.knack.venom or 1)
    end
    if chances.stop then
        chances.stop += (chances.sleep or 0) + (chances.slow or 0)
        chances.sleep, chances.slow = nil :: any, nil :: any
    end
    for name, percent in chances do
        if not victim.bears[name] and field.happens(percent) then
            statuses.give(victim, name, { by = fighter })
        end
    end
end

-- A parry strikes back, and the tougher and quicker of the two also turns the blow aside. Says whether it did.
local function parry(fighter: any, victim: any): boolean
    local can_answer = not statuses.prevents(victim, "blow")
        and field.reaches(victim, fighter, victim.weapon.range)
    if not (can_answer and field.happens(statuses.figure(victim, "parry"))) then
        return false
    end
    local function poise(one: any): number
        return statuses.figure(one, "guard") + statuses.figure(one, "speed")
    end
    blows.strike(victim, fighter, { is_answer = true })
    return poise(victim) > poise(fighter) or not field.is_up(fighter)
end

-- `how` may have a `percent` of the usual damage and a `name` to announce, and be `sure` to land. Returns the damage, or
-- nothing for a miss.
function blows.strike(fighter: any, target: any, how: any): number?
    local weapon, victim = fighter.weapon, hooks.fire("shielding", target, fighter) or target
    how = hooks.fold("blow", how, fighter, victim)
    local aim = statuses.figure(fighter, "aim")
        + weapon.aim
        - (if how.undodged then 0 else statuses.figure(victim, "evade"))
    local is_helpless = victim.has.sleep or victim.has.stop
    local lands = how.sure or is_helpless or field.happens(math.max(BATTLE.least_aim, aim))
    hooks.fire("swung", fighter, victim, how)
    if not lands or (not how.is_answer and parry(fighter, victim)) then
        fighter.streak = 0
        hooks.fire("tallied", fighter, victim, nil)
        if how.name then
            field.say(victim, "{attack} misses {actor}.", { attack = how.name })
        end
        return nil
    end
    local colour, share = tint(fighter, victim)
    share *= 1 + math.min(fighter.streak, BATTLE.combo) * (fighter.knack.combo or 0) / 100
    share *= if field.happens(statuses.figure(fighter, "luck")) then BATTLE.critical / 100 else 1
    share *= weapon.soundness or 1
    share *= if weapon.second then 1 + weapon.second.adds / 100 * weapon.second.soundness else 1
    fighter.streak += 1
    local amount = statuses.figure(fighter, "attack") * weapon.power * (how.percent or 100) / 10000 * share
    local has_barrier = victim.has.barrier
    local splashed: { any } = if weapon.splash then field.enemies(fighter) else {}
    for _, other in splashed do
        if other ~= victim and field.distance(other, victim) <= 1 then
            harm.deal(
                other,
                { amount = amount * weapon.splash / 100, by = fighter, kind = "physical", colour = colour }
            )
        end
    end
    local lost = harm.deal(
        victim,
        { amount = amount, by = fighter, kind = "physical", colour = colour, name = how.name }
    )
    if has_barrier then
        harm.deal(fighter, { amount = amount * BATTLE.barrier / 100, by = victim, kind = "pure" })
    end
    pass_on_statuses(fighter, victim)
    walking.knock(victim, fighter, if field.happens(weapon.knock) then 1 else 0)
    hooks.fire("struck", fighter, victim, lost, how)
    return lost
end

return blows
