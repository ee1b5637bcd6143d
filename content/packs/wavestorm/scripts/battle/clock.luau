--!strict
-- The field's script, which keeps time for its battle.

local endings = require("scripts/battle/endings")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local minds = require("scripts/battle/minds")
local results = require("scripts/battle/results")
local statuses = require("scripts/battle/statuses")
local travel = require("scripts/journeys/travel")
local views = require("scripts/battle/views")

local TICK = tables.battle.tick
local WATCH = 3

local function tick(battle: any)
    battle.clock += TICK
    -- They take it in turn to go first, so that no side has the edge.
    local order = table.clone(battle.fighters)
    for place = 1, #order do
        local fighter = order[1 + (place + battle.clock / TICK * 7 // 3) % #order]
        if field.is_up(fighter) and not battle.is_over then
            minds.tick(fighter)
        end
    end
    hooks.fire("tick", battle)
    endings.review(battle)
    views.refresh(battle)
end

on.enter(function(event)
    local battle = field.battle_in(event.self)
    if battle and not battle.is_running then
        battle.is_running = true
        event.self:after(WATCH, "watch", 0)
        event.self:after(TICK, "tick")
    end
end)

on.timer("tick", function(event)
    local battle = field.battle_in(event.self)
    tick(battle)
    if not battle.is_over then
        event.self:after(TICK, "tick")
    end
end)

-- A tick that fails sets no other. Then everyone is let go, at no cost.
on.timer("watch", function(event)
    local room = event.self
    local battle = field.battle_in(room)
    if battle and battle.clock > event.data then
        room:after(WATCH, "watch", battle.clock)
        return
    elseif battle then
        endings.abandon(battle)
    end
    for _, living in room:livings() do
        if living:kind() == "player" then
            statuses.strip(living)
            living:tell(endings.FADES)
            results.forget(living)
            results.keep(living, endings.FADES)
            travel.resume(living)
        end
    end
end)
