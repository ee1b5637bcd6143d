--!strict
-- The words of each event, in the rooms round the green. With no event on, they are left to the rest of the game.

local current = require("events/current")
local fire = require("events/fire")
local kinds = require("events/kinds")
local minutes = require("events/minutes")
local text = require("library/text")
local tug = require("events/tug")

local PLACES: { [string]: string } = { green = "the green", rick_yard = "the rick yard", pond = "the pond" }

local function offer(
    verb: string,
    kind: string,
    room: string?,
    deed: (Thing, current.Event, string) -> string?
)
    on.verb(verb, function(typed)
        local event, who = current.get(kind), typed.who
        if not event then
            return false
        elseif not who:is_alive() then
            who:tell("It goes straight through you.")
        elseif room and typed.self ~= game.room(room) then
            who:tell(`Not here. Try {PLACES[room]}.`)
        else
            local reply = deed(who, event, typed.text)
            if reply then
                who:tell(reply)
            end
        end
        return true
    end)
end

offer("pump", "fire", "green", fire.pump)
offer("fill", "fire", "green", fire.fill)
offer("pass", "fire", "green", fire.pass)
offer("douse", "fire", "rick_yard", fire.douse)
offer("rummage", "minutes", nil, minutes.rummage)
for _, answer in { "heave", "brace", "slack" } do
    offer(answer, "tug", "pond", function(who: Thing, event: current.Event): string?
        return tug.answer(who, event, answer)
    end)
end

-- Someone who comes from outside is told what to do, once for each event.
on.enter(function(arrival)
    local event, who = current.get(), arrival.who
    if event and who:kind() == "player" and who:get("briefed", 0) ~= event.ends then
        who:set("briefed", event.ends)
        text.show(who, kinds.named[event.kind].how)
        who:tell(kinds.named[event.kind].state(event))
    end
end)
