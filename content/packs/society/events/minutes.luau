--!strict
-- The lost minutes are a hunt. The Registrar sees where each page lands, and cannot put it plainly.

local current = require("events/current")

type Own = { perch: number }

local minutes = {}

local function state(event: current.Event): string
    if current.is_won(event) then
        return "That is the last page."
    end
    local clue = tables.perches[event.own.perch].clue
    return `Pages found: {event.progress} of {event.goal}. The Registrar calls that the next has lodged by {clue}.`
end

local kind: current.Kind = {
    room = "green",
    goal = tables.minutes.goal,
    per_helper = tables.minutes.per_helper,
    call = "Somebody has opened both doors of the Registry at once, and the parish minutes are all over Commoners' Green!",
    how = "Work out where the page has lodged, on the green or next to it. Go there and `rummage` in the thing, as in `rummage hedge`.",
    won = "The parish minutes are all found, and are taken as read.",
    lost = "The rest of the parish minutes have blown over the wall. It will all have to be decided again.",
    begin = function(): any
        return { perch = 1 + random(#tables.perches) }
    end,
    beat = function() end,
    state = state,
}
minutes.kind = kind

local function is_named(perch_words: string, typed: string): boolean
    local last = typed:lower():reverse():match("^%s*(%a+)")
    return last ~= nil and (` {perch_words} `):find(` {last:reverse()} `, 1, true) ~= nil
end

function minutes.rummage(who: Thing, event: current.Event, typed: string): string?
    local own: Own = event.own
    local perch = tables.perches[own.perch]
    if typed == "" or current.is_won(event) then
        return state(event)
    elseif who:has_mark("rummaged") then
        return "You are still picking bits out of your sleeves."
    elseif who:room() ~= game.room(perch.room) or not is_named(perch.words, typed) then
        -- Looking counts as helping, so that a slow guesser beside a quick one is still paid.
        current.help(event, who, 0)
        who:mark("rummaged", 4)
        return `No page there. {state(event)}`
    end
    current.help(event, who, 1)
    own.perch = (own.perch + random(#tables.perches - 1)) % #tables.perches + 1
    who:act("{Actor} {pounce|pounces} on a page of the minutes.")
    for _, room in game.room("green"):within(1) do
        if room:id():match("^society:") then
            room:tell(state(event))
        end
    end
    return nil
end

return minutes
