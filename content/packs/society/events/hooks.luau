--!strict
-- Begins an event after enough play, keeps it moving, and ends it.

local current = require("events/current")
local kinds = require("events/kinds")
local text = require("library/text")

type Schedule = { waited: number, checked: number, held: number }

local BEAT = 10
-- A longer gap between two of the calendar's hours was not play.
local LONGEST_GAP = 300

local function announce(event: current.Event, template: string)
    for _, player in game.players() do
        local is_involved = table.find(event.helpers, player:name():lower()) ~= nil
        if not player:realm() and (is_involved or not player:get("no_events", false)) then
            text.show(player, template, nil, "heading")
        end
    end
end

local function has_audience(): boolean
    local playing = 0
    for _, player in game.players() do
        if player:is_linked() and not player:realm() then
            playing += 1
            if playing > 1 or player:level() >= tables.events.lone_level then
                return true
            end
        end
    end
    return false
end

local function begin(name: string)
    local kind = kinds.named[name]
    local event: current.Event = game.data("event", {
        kind = name,
        ends = math.floor(game.now()) + tables.events.lasts * 60,
        progress = 0,
        goal = kind.goal,
        per_helper = kind.per_helper,
        helpers = {},
        own = kind.begin(),
    })
    announce(event, kind.call .. " `events` tells how to help.")
    game.flag(name, tables.events.lasts * 60)
    game.room("green"):after(BEAT, "beat")
end

local function finish(event: current.Event)
    local kind = kinds.named[event.kind]
    announce(event, if current.is_won(event) then kind.won else kind.lost)
    current.reward(event)
    game.unflag(event.kind)
    game.set("event", nil)
    game.room("green"):cancel("beat")
end

on.timer("beat", function(timer)
    local event = current.get()
    if event and (current.is_won(event) or game.now() >= event.ends) then
        finish(event)
    elseif event then
        kinds.named[event.kind].beat(event)
        timer.self:after(BEAT, "beat")
    end
end)

on.hour(function()
    local event = current.get()
    if event then
        -- This ends one whose timer an admin has stopped.
        if game.now() > event.ends + BEAT then
            finish(event)
        end
    elseif has_audience() then
        local now = game.date().unix
        local schedule: Schedule = game.data("schedule", { waited = 0, checked = now, held = 0 })
        schedule.waited += math.clamp(now - schedule.checked, 0, LONGEST_GAP)
        schedule.checked = now
        if schedule.waited >= tables.events.every * 60 then
            begin(kinds.order[schedule.held % #kinds.order + 1])
            schedule.waited = 0
            schedule.held += 1
        end
    end
end)

on.login(function(event)
    current.pay(event.self)
end)

on.delete(function(deleted)
    local event = current.get()
    local at = event and table.find(event.helpers, deleted.name)
    if event and at then
        table.remove(event.helpers, at)
    end
end)

on.rename(function(renamed)
    local event = current.get()
    local at = event and table.find(event.helpers, renamed.name)
    if event and at then
        event.helpers[at] = renamed.new_name
    end
end)
