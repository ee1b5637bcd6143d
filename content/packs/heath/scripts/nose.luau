--!strict
-- For a creature that goes by smell. Its tag says what it makes of each scent.

type Feeling = { scent: string, mood: string, shows: string, bristles: string? }

local FEELINGS: { [string]: { Feeling } } = {
    bee = {
        {
            scent = "smoke",
            mood = "drowsy",
            shows = "{Actor} breathes the smoke on {target}, and grows drowsy.",
        },
        {
            scent = "alarm",
            mood = "roused",
            shows = "The alarm on {target} drives {actor} to a fury.",
            bristles = "{Actor} smells the alarm on {target}, and its note goes up a third.",
        },
    },
    robber = {
        {
            scent = "honey",
            mood = "greedy",
            shows = "{Actor} can think of nothing but the honey, and drops all guard.",
            bristles = "{Actor} smells the honey on {target}, and comes closer.",
        },
        {
            scent = "alarm",
            mood = "wary",
            shows = "{Actor} smells the alarm, and fights with one eye on the sky.",
        },
    },
    beast = {
        {
            scent = "smoke",
            mood = "roused",
            shows = "{Actor} fights as if the moor were alight.",
            bristles = "{Actor} smells the smoke on {target}, and remembers the last fire.",
        },
    },
}

-- Long enough to walk on, or to change one's scent.
local WARNING_SECONDS = 6
local GRUDGE_SECONDS = 600

local function feelingFor(creature: Thing, other: Thing): Feeling?
    for tag, feelings in FEELINGS do
        for _, feeling in feelings do
            if creature:has_tag(tag) and other:has_effect(feeling.scent) then
                return feeling
            end
        end
    end
    return nil
end

-- It picks only one fight with each player, so that a peace once made will hold.
local function quarrelWith(player: Thing): string
    return `fought_{player:id()}`
end

local function provocation(creature: Thing, other: Thing): string?
    if other:kind() ~= "player" or creature:has_mark(quarrelWith(other)) or not creature:may_harm(other) then
        return nil
    end
    local feeling = feelingFor(creature, other)
    return if feeling and creature:notices(other) then feeling.bristles else nil
end

local function takeMood(creature: Thing, foe: Thing)
    local feeling = feelingFor(creature, foe)
    if not feeling then
        return
    end
    if not creature:has_effect(feeling.mood) then
        creature:act(feeling.shows, { target = foe })
    end
    creature:give_effect(feeling.mood)
end

local function sniffRound(creature: Thing)
    for _, other in creature:room():livings() do
        local warning = provocation(creature, other)
        if warning then
            creature:act(warning, { target = other, style = "danger" })
            creature:mark("bristling", WARNING_SECONDS)
            creature:after(WARNING_SECONDS, "pounce", other:id())
            return
        end
    end
end

on.heartbeat(function(event)
    local foe = event.self:foes()[1]
    if foe then
        takeMood(event.self, foe)
    elseif not event.self:has_mark("bristling") then
        sniffRound(event.self)
    end
end)

on.timer("pounce", function(event)
    local creature, player = event.self, game.thing(event.data)
    if player and player:room() == creature:room() and provocation(creature, player) then
        creature:attack(player)
    end
end)

on.fight(function(event)
    event.self:mark(quarrelWith(event.who), GRUDGE_SECONDS)
    takeMood(event.self, event.who)
end)

on.die(function(event)
    local killer = event.by
    if killer and event.self:has_tag("bee") and killer:room() == event.self:room() then
        killer:give_effect("alarm")
    end
end)
