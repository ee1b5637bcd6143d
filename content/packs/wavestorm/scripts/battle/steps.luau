--!strict
-- The compass words and taps, which in a battle move a fighter.

local field = require("scripts/battle/field")
local statuses = require("scripts/battle/statuses")
local views = require("scripts/battle/views")

local WAYS = {
    north = { 0, -1 },
    south = { 0, 1 },
    east = { 1, 0 },
    west = { -1, 0 },
    northeast = { 1, -1 },
    northwest = { -1, -1 },
    southeast = { 1, 1 },
    southwest = { -1, 1 },
}

for word, way in WAYS :: { [string]: { number } } do
    on.verb(word, function(event: any)
        local fighter = field.fighter_of(event.self)
        if not fighter then
            return
        end
        -- Steps add up, so that they can be typed ahead.
        local from, steps =
            fighter.goal or fighter,
            math.clamp(tonumber(event.text:match("^%d%d?$") or "") or 1, 1, tables.battle.size)
        local last = tables.battle.size - 1
        local goal = {
            x = math.clamp(from.x + way[1] * steps, 0, last),
            y = math.clamp(from.y + way[2] * steps, 0, last),
        }
        local cause = statuses.prevents(fighter, "step")
        if cause or not field.is_free(fighter.battle, goal.x, goal.y) then
            event.self:tell(if cause then `{cause} prevents that.` else "You can't go that way.")
        else
            fighter.goal, fighter.stays = goal, true
            event.self:tell(`You make for {views.square(goal)}.`)
        end
    end)
end

on.verb("tap", function(event: any)
    local player, fighter = event.self, field.fighter_of(event.self)
    if not fighter then
        return
    end
    local column, row = event.text:match("^(%d%d?) (%d%d?)$")
    local spot = views.spot_at(tonumber(column or "") or 0, tonumber(row or "") or 0)
    if not spot then
        player:tell("That is off the field.")
        return
    end
    local other = field.at(fighter.battle, spot.x, spot.y)
    if other and table.find(field.enemies(fighter), other) then
        player:force(`attack {other.mark}`)
    elseif fighter.battle.grid:get(spot.x, spot.y) == field.OPEN then
        player:force(`move {views.square(spot)}`)
    else
        player:tell("You can't go that way.")
    end
end)
