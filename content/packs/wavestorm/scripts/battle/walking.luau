--!strict
-- Moving about the field.

local field = require("scripts/battle/field")
local statuses = require("scripts/battle/statuses")

local walking = {}

local function put(fighter: any, spot: Spot)
    fighter.x, fighter.y, fighter.battle.has_changed = spot.x, spot.y, true
end

-- Takes a step if one is due. Says whether there is a way at all.
function walking.toward(fighter: any, goal: Spot): boolean
    local battle = fighter.battle
    if battle.clock < fighter.step_at or statuses.prevents(fighter, "step") then
        return true
    end
    local others = {}
    for _, other in battle.fighters do
        if other ~= fighter and not other.dead then
            table.insert(others, other)
        end
    end
    local path = battle.grid:path(fighter, { goal }, { over = field.OPEN, avoiding = others })
        or battle.grid:path(fighter, { goal }, { over = field.OPEN })
    local step = path and path[1]
    fighter.step_at = battle.clock + tables.battle.step * fighter.pace
    if step and field.is_free(battle, step.x, step.y) then
        put(fighter, step)
        return true
    end
    return false
end

-- Anywhere, or `within` so many squares.
function walking.farthest_from_foes(fighter: any, within: number?): Spot
    local foes, best, most = field.enemies(fighter), fighter, -math.huge
    for _, spot in fighter.battle.grid:find(field.OPEN) :: { Spot } do
        local foe = field.nearest(spot, foes)
        local gain = if foe then field.distance(spot, foe) - field.distance(spot, fighter) / 2 else 0
        local is_near = field.distance(spot, fighter) <= (within or math.huge)
        if gain > most and is_near and field.is_free(fighter.battle, spot.x, spot.y) then
            best, most = spot, gain
        end
    end
    return { x = best.x, y = best.y }
end

-- Straight away from `from`, until something is in the way.
function walking.knock(victim: any, from: Spot, squares: number)
    local east, south, moved = math.sign(victim.x - from.x), math.sign(victim.y - from.y), 0
    while
        moved < squares
        and field.is_up(victim)
        and field.is_free(victim.battle, victim.x + east, victim.y + south)
    do
        put(victim, { x = victim.x + east, y = victim.y + south })
        moved += 1
    end
    if moved > 0 then
        victim.step_at = math.max(victim.step_at, victim.battle.clock + tables.battle.step)
        field.say(victim, "{Actor} {are|is} knocked back.")
    end
end

return walking
