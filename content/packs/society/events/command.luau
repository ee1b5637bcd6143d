--!strict
-- `events` tells what is on, and turns the announcements on or off.

local current = require("events/current")
local kinds = require("events/kinds")
local text = require("library/text")

local function report(who: Thing, rest: string): string?
    local event = current.get()
    if rest ~= "" then
        return "Type 'events', 'events on' or 'events off'."
    elseif not event then
        local schedule = game.data("schedule")
        local minutes = tables.events.every - (if schedule then schedule.waited // 60 else 0)
        return `All is quiet on Commoners' Green. The parish gives it about {text.counted(
            math.max(1, minutes),
            "minute"
        )}.`
    end
    local kind = kinds.named[event.kind]
    local room = assert(game.room(kind.room))
    text.show(who, kind.call)
    text.show(who, kind.how)
    who:tell(kind.state(event))
    if who:room() ~= room then
        who:tell(`The way there: {who:way_to(room) or "west from Candlewick's north gate"}.`)
    end
    return `Time left: {text.counted(math.max(1, math.ceil((event.ends - game.now()) / 60)), "minute")}.`
end

local orders: { [string]: text.Order } = {
    on = function(who: Thing): string?
        who:set("no_events", nil)
        return "You will hear of events on the green."
    end,
    off = function(who: Thing): string?
        who:set("no_events", true)
        return "You will hear of no event on the green unless you join in."
    end,
}

on.command(function(event)
    text.obey(event.who, event.text, orders, report)
end)
