--!strict
-- The commands of targets, moving and leaving.

local commands = require("scripts/commands")
local endings = require("scripts/battle/endings")
local field = require("scripts/battle/field")
local growth = require("scripts/heroes/growth")
local turns = require("scripts/battle/turns")
local views = require("scripts/battle/views")
local walking = require("scripts/battle/walking")

commands.add("attack", "battle", function(call: any)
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

commands.add("hold", "battle", function(call: any)
    local fighter = call.fighter
    fighter.holds, fighter.goal, fighter.plan = true, nil, nil
    return "You hold. Type 'attack' to go on."
end)

commands.add("move", "battle", function(call: any)
    local fighter = call.fighter
    local goal = if call.text == "away" then walking.farthest_from_foes(fighter) else views.spot(call.text)
    if not goal or fighter.battle.grid:get(goal.x, goal.y) ~= field.OPEN then
        return "Name an open square, from A1 to K11, or 'away'."
    end
    fighter.goal, fighter.stays = goal, true
    return `You make for {views.square(goal)}, and will stay there until you 'attack'.`
end)

commands.add("field", "battle", function(call: any)
    views.draw(call.fighter, true)
end)

local function escape(fighter: any)
    if random(tables.battle.escape.fails) == 0 then
        field.say(fighter, "{Actor} {try|tries} to escape, and {fail|fails}.")
        return
    end
    local side = endings.heroes_of(fighter.battle, fighter.own_side or fighter.side)
    field.say(fighter, "{Actor} {find|finds} a way out.")
    for _, each in side do
        growth.pay_for_escape(each.thing, each.hero)
    end
    endings.leave(side)
    endings.review(fighter.battle)
end

turns.deeds.escape = { perform = escape }

commands.add("escape", "battle", function(call: any)
    local fighter = call.fighter
    return if fighter.battle.mode == "brawl"
        then "Type 'yield'. It costs nothing here."
        else turns.plan(fighter, { kind = "technique", does = "escape", name = "Escape" })
end)

return true
