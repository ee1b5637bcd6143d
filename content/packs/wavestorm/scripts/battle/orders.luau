--!strict
-- The commands of targets, moving and leaving.

local escaping = require("scripts/battle/escaping")
local field = require("scripts/battle/field")
local orders = require("scripts/orders")
local views = require("scripts/battle/views")
local walking = require("scripts/battle/walking")

on.verb(
    "attack",
    orders.in_battle(function(call)
        local fighter, foes = call.fighter, field.enemies(call.fighter)
        local is_idle = fighter.holds or fighter.stays
        local target = if call.text ~= ""
            then field.find(fighter, call.text)
            elseif is_idle and fighter.target then fighter.target
            else foes[(table.find(foes, fighter.target) or 0) % math.max(1, #foes) + 1]
        if not (target and table.find(foes, target)) then
            return "Name a foe who is standing, by its letter. See 'field'."
        end
        fighter.streak = if target == fighter.target then fighter.streak else 0
        fighter.target, fighter.goal, fighter.stays, fighter.holds = target, nil, nil, nil
        views.draw(fighter)
        return `You go for {target.title}.`
    end)
)

on.verb(
    "hold",
    orders.in_battle(function(call)
        local fighter = call.fighter
        fighter.holds, fighter.goal, fighter.plan = true, nil, nil
        return "You hold. Type 'attack' to go on."
    end)
)

on.verb(
    "move",
    orders.in_battle(function(call)
        local fighter = call.fighter
        local goal = if call.text == "away"
            then walking.farthest_from_foes(fighter)
            else views.spot(call.text)
        if not goal or fighter.battle.grid:get(goal.x, goal.y) ~= field.OPEN then
            return "Name an open square, from A1 to K11, or 'away'."
        end
        fighter.goal, fighter.stays = goal, true
        return `You make for {views.square(goal)}, and will stay there until you 'attack'.`
    end)
)

on.verb(
    "field",
    orders.in_battle(function(call)
        views.draw(call.fighter, true)
    end, { draws = true })
)

on.verb(
    "escape",
    orders.in_battle(function(call)
        return escaping.plan(call.fighter)
    end)
)
