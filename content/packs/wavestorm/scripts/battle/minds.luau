--!strict
-- What a fighter does at each tick of the clock: its orders first, then its habits.

local blows = require("scripts/battle/blows")
local book = require("scripts/magic/book")
local casting = require("scripts/magic/casting")
local dice = require("base:library/dice")
local effects = require("scripts/magic/effects")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local statuses = require("scripts/battle/statuses")
local turns = require("scripts/battle/turns")
local walking = require("scripts/battle/walking")

local BATTLE = tables.battle

local minds = {}

-- Whom a spell would be of use on, if anyone.
local function use_for(fighter: any, spell: any): any
    if not spell.helpful then
        local target = fighter.target
        return if target and not (spell.does == "inflict" and target.bears[spell.statuses[1]])
            then target
            else nil
    end
    for _, ally in fighter.battle.fighters do
        local is_wanted = if spell.does == "revive"
            then ally.dead
            elseif ally.dead then false
            elseif spell.does == "heal" then ally.hp < ally.max_hp * BATTLE.worth_healing / 100
            elseif spell.does == "arm" then ally == fighter and not ally.fuse
            elseif spell.does == "give" then not ally.bears[spell.statuses[1]]
            else false
        for _, name in (if spell.does == "remove" then spell.statuses else {}) :: { string } do
            is_wanted = is_wanted or ally.bears[name]
        end
        if is_wanted and ally.side == fighter.side then
            return ally
        end
    end
    return nil
end

-- On a journey, a hero does not keep casting at a mirror. It is told why, once in a battle.
local function holds_back(fighter: any, spell: any, target: any): boolean
    local is_choosing = fighter.hero and not fighter.charmed and fighter.battle.mode == "journey"
    if not is_choosing or spell.helpful or effects.chance_of_bounce(spell, target) < 100 then
        return false
    elseif not fighter.has_held_back then
        fighter.has_held_back = true
        fighter.thing:tell(
            `You hold back {spell.name}, since Reflect would return it. Blows, storms and the spells that waveshifts teach get through.`
        )
    end
    return true
end

local function habit(fighter: any): any
    local hero = fighter.hero
    if hero and hero.keeping == "" and not fighter.charmed then
        return nil
    end
    local actions = {}
    for _, spell in book.known(fighter) do
        local is_meant = not hero or fighter.charmed or spell.name == hero.keeping
        local target = is_meant and use_for(fighter, spell)
        local action = target
            and not holds_back(fighter, spell, target)
            and casting.action(fighter, spell, target)
        if action and not turns.why_not(fighter, action) then
            action.is_habit = true
            table.insert(actions, action)
        end
    end
    return if #actions > 0 then dice.pick(actions) else nil
end

local function pick_target(fighter: any)
    local target = fighter.target
    if not field.is_up(target) or not field.is_enemy(fighter, target) then
        fighter.target, fighter.streak = field.nearest(fighter, field.enemies(fighter)), 0
    end
end

-- In a frenzy, anyone in reach will do.
local function victim_of(fighter: any): any
    local target, range = fighter.target, fighter.weapon.range
    if target and (fighter.has.frenzy or not fighter.holds) and field.reaches(fighter, target, range) then
        return target
    end
    local near = {}
    for _, other in (if fighter.has.frenzy then fighter.battle.fighters else {}) :: { any } do
        if other ~= fighter and not other.dead and field.reaches(fighter, other, range) then
            table.insert(near, other)
        end
    end
    return if #near > 0 then dice.pick(near) else nil
end

local function swing(fighter: any)
    local clock = fighter.battle.clock
    while fighter.blow_at <= clock and field.is_up(fighter) do
        local victim = not statuses.prevents(fighter, "blow") and victim_of(fighter)
        if not victim then
            fighter.blow_at = clock + BATTLE.tick
            return
        end
        fighter.blow_at += math.max(BATTLE.tick / 2, fighter.weapon.delay * fighter.pace)
        blows.strike(fighter, victim, {})
        if fighter.has.frenzy == BATTLE.hyper_power then
            harm.deal(
                fighter,
                { amount = fighter.max_hp * BATTLE.hyper_cost / 100, by = fighter, kind = "pure" }
            )
        end
    end
end

local function walk(fighter: any)
    local goal, plan, target = fighter.goal, fighter.plan, fighter.target
    if goal then
        if field.distance(fighter, goal) == 0 or not walking.toward(fighter, goal) then
            fighter.goal = nil
        end
    elseif fighter.stays then
        return
    elseif plan and plan.target and not field.reaches(fighter, plan.target, plan.range or math.huge) then
        walking.toward(fighter, plan.target)
    elseif target and not fighter.holds and not field.reaches(fighter, target, fighter.weapon.range) then
        walking.toward(fighter, target)
    end
end

function minds.tick(fighter: any)
    local clock = fighter.battle.clock
    if fighter.charmed then
        fighter.holds, fighter.stays, fighter.goal = nil, nil, nil
    end
    pick_target(fighter)
    if fighter.casting and fighter.casting.due <= clock then
        casting.finish(fighter)
        pick_target(fighter)
    end
    if field.is_up(fighter) and fighter.turn_at <= clock then
        turns.begin(fighter)
    end
    if fighter.may_act and not fighter.casting and field.is_up(fighter) then
        if not fighter.plan and not fighter.holds and clock >= (fighter.think_at or 0) then
            fighter.plan, fighter.think_at = habit(fighter), clock + BATTLE.step
        end
        if fighter.plan and turns.try(fighter, fighter.plan) then
            fighter.plan = nil
        end
    end
    if field.is_up(fighter) then
        walk(fighter)
        swing(fighter)
    end
end

return minds
