--!strict
-- A lock's paddle. tune: pound (the one above it).

local water = require("scripts/water")

local STAYS_UP = 300
local WARNING = 20

-- Nobody may drown another player's fight, and the paddle slips by itself, so nobody waits for long.
local function is_in_use(who: Thing): boolean
    local drawn = water.drawn()
    if drawn and #water.waders(drawn) > 0 then
        who:tell(`Somebody is down on the bed of {drawn.name}. There is a by-law, and you had better wait.`)
        return true
    end
    return false
end

local function draw(lock: Thing, who: Thing)
    local pound = water.pounds()[tune.pound]
    if game.has_flag(pound.flag) then
        who:tell(`The paddle is up already, and {pound.name} is as empty as it gets.`)
        return
    end
    if is_in_use(who) then
        return
    end
    local before = water.drawn()
    water.refill()
    game.flag(pound.flag)
    lock:after(STAYS_UP - WARNING, "warn")
    lock:after(STAYS_UP, "slip")
    who:act(
        "{Actor} {wind|winds} up the paddle. With a noise like a giant finishing his soup, {above} empties, and {below} floods.",
        { values = { above = pound.name, below = pound.below_name } }
    )
    if before then
        who:tell(`The other paddle drops with a distant clatter, and {before.name} is no longer dry.`)
    end
    water.announce(
        pound,
        tune.pound,
        "The water slides away, and leaves the mud.",
        "A flood comes down the cut."
    )
end

local function lower(who: Thing)
    local pound = water.pounds()[tune.pound]
    if not game.has_flag(pound.flag) then
        who:tell("The paddle is down already.")
    elseif not is_in_use(who) then
        who:act("{Actor} {let|lets} the paddle rattle down, and the water finds its level.")
        water.refill()
    end
end

local function names_paddle(text: string): boolean
    local said = string.lower(text)
    return said == ""
        or string.find(said, "paddle", 1, true) ~= nil
        or string.find(said, "sluice", 1, true) ~= nil
end

for _, verb in { "draw", "wind", "raise", "open", "turn", "pull" } do
    on.verb(verb, function(event)
        if not names_paddle(event.text) then
            return false
        end
        draw(event.self, event.who)
        return true
    end)
end

for _, verb in { "lower", "close", "shut" } do
    on.verb(verb, function(event)
        if not names_paddle(event.text) then
            return false
        end
        lower(event.who)
        return true
    end)
end

on.timer("warn", function()
    water
        .pounds()[tune.pound].bed
        :tell("Far off, a paddle begins to slip. Water is feeling its way round your boots.")
end)

on.timer("slip", function(event)
    event.self:tell("The paddle slips its last tooth, and rattles down.")
    water.refill()
end)
