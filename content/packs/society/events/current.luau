--!strict
-- The event that is going on: its progress, those who have helped, and their pay.

local deeds = require("achievements/deeds")
local people = require("library/people")
local text = require("library/text")

export type Event = {
    kind: string,
    ends: number,
    progress: number,
    goal: number,
    per_helper: number,
    helpers: { string },
    -- Each kind keeps what it likes here.
    own: any,
}
export type Kind = {
    room: string,
    goal: number,
    per_helper: number,
    call: string,
    how: string,
    won: string,
    lost: string,
    begin: () -> any,
    beat: (Event) -> (),
    state: (Event) -> string,
}

local current = {}

function current.get(kind: string?): Event?
    local event: Event? = game.data("event")
    return if event and (not kind or event.kind == kind) then event else nil
end

function current.is_won(event: Event): boolean
    return event.progress >= event.goal
end

-- Each helper after the first makes the job bigger, though by less than they bring to it.
function current.help(event: Event, who: Thing, progress: number)
    local key, was_won = people.key(who), current.is_won(event)
    if not table.find(event.helpers, key) and #event.helpers < tables.events.most_helpers then
        table.insert(event.helpers, key)
        event.goal += if #event.helpers > 1 and not was_won then event.per_helper else 0
    end
    if not was_won then
        event.progress = math.clamp(event.progress + progress, 0, event.goal)
    end
end

-- Pays what someone is owed for helping, by their level now. A lost event pays half.
function current.pay(player: Thing)
    local record = people.read(people.key(player))
    local prize = record.prize
    if not prize then
        return
    end
    record.prize = nil
    local level, share = player:level(), if prize.won then 1 else 0.5
    text.show(player, "The parish thanks you for your help on the green.", nil, "good")
    assert(player:exchange({
        coins = math.floor((10 * level + 2 * level * level) * share),
        xp = math.floor((40 + 12 * level * level) * share),
    }))
    deeds.add(player, "events")
    if prize.won then
        deeds.note(player, "triumphs", prize.kind)
    end
end

-- Those who have left are paid when they come back, which is before they can help again.
function current.reward(event: Event)
    for _, key in event.helpers do
        people.edit(key).prize = { kind = event.kind, won = current.is_won(event) }
        local player = game.player(key)
        if player then
            current.pay(player)
        end
    end
end

return current
