--!strict
-- The old games' ordinary commands, for a monster that a script drives or anyone that it forces.
local deeds = require("library/imported/deeds")
local records = require("library/imported/records")
local run = require("library/imported/run")
local spells = require("library/imported/spells")
local things = require("library/imported/things")
local traits = require("library/imported/traits")

local commands = {}

-- How often a monster's `disarm` or `trip` works.
local SKILL_PERCENT = 33

local function speak(who: Thing, words: string, hearer: Thing?)
    who:act("{Actor} {say|says}: {words}", { values = { words = words }, to = hearer })
end

-- The hook for speech tells only of players, and old monsters answer each other too.
local function say(who: Thing, words: string)
    if words == "" then
        return
    elseif who:is_alive() then
        who:say(words)
    else
        speak(who, words)
    end
    local hearers: { Thing } = if who:exists() and run.is_watched(who) then who:room():livings() else {}
    for _, other in hearers do
        if other ~= who and other:exists() and who:exists() then
            other:run("hear", { who = who, text = words })
        end
    end
end

local function emote(who: Thing, words: string)
    if words ~= "" then
        who:act("{Actor} {words}", { values = { words = words } })
    end
end

-- For a room or an item, which has no commands. `verb` is `say` or `emote`.
function commands.utter(self: Thing, verb: string, words: string)
    if verb == "say" then
        speak(self, words)
    else
        emote(self, words)
    end
end

function commands.decline(who: Thing, item: Thing)
    who:act("{Actor} {do|does} not take {item}.", { item = item })
end

local function tell(who: Thing, words: string)
    local name, rest = things.first_word(words)
    local hearer = things.living(name)
    if hearer and hearer:kind() == "player" then
        speak(who, rest, hearer)
    end
end

local function shout(who: Thing, words: string)
    local zone = records.number(who:room()) // 100
    for _, player in game.players() do
        if records.number(player:room()) // 100 == zone then
            speak(who, words, player)
        end
    end
end

-- Purses were scaled down and scripts' sums were not, so a monster pays even what it lacks.
function commands.give_coins(who: Thing, taker: Thing, amount: number)
    if not who:force(`give {amount} coins to {taker:name()}`) then
        deeds.pay(taker, amount)
    end
end

-- A reward must arrive, so this asks neither weight nor hooks.
local function give(who: Thing, words: string)
    local what, rest = things.first_word(words)
    local amount = if string.match(what, "^%d+$") then records.integer(what) else nil
    local money, afterMoney = things.first_word(rest)
    local taker = things.among(
        who:room():livings(),
        (string.gsub(if amount then afterMoney else rest, "^to ", ""))
    ) or things.among(who:room():livings(), string.match(rest, "(%S+)%s*$") or "")
    if not taker or taker == who then
        return
    elseif amount and money ~= "" then
        commands.give_coins(who, taker, amount)
        return
    end
    for _, item in things.all_among(things.items_in(who), what) do
        if not item:is_bound() then
            who:act("{Actor} {give|gives} {a item} to {target}.", { item = item, target = taker })
            item:move_to(taker)
        end
    end
end

local function junk(who: Thing, words: string)
    for _, item in things.all_among(things.items_in(who), (things.first_word(words))) do
        deeds.destroy(item)
    end
end

local function sacrifice(who: Thing, words: string)
    local item = things.among(things.items_in(who:room()), words)
    if item and (records.of(item) or table.find(who:room():corpses(), item)) then
        item:destroy()
    end
end

local function kill(who: Thing, words: string)
    local victim = things.among(who:room():livings(), words)
    if victim and victim ~= who and victim:is_alive() and who:is_alive() and #who:foes() == 0 then
        who:attack(victim)
    end
end

local function assist(who: Thing, words: string)
    local friend = things.among(who:room():livings(), words)
    local foe = friend and friend:foes()[1]
    if foe then
        kill(who, things.handle(foe))
    end
end

-- The weapon stays with its owner, as in SMAUG, so that nobody can make off with it.
local function disarm(who: Thing, _: string)
    local foe = who:foes()[1]
    local weapon = foe and foe:weapon()
    if weapon and not weapon:is_bound() and chance(SKILL_PERCENT) then
        who:act("{Actor} {disarm|disarms} {target}!", { target = foe })
        weapon:move_to(who)
        weapon:move_to(foe)
    end
end

local function trip(who: Thing, _: string)
    local foe = who:foes()[1]
    if foe and chance(SKILL_PERCENT) and foe:give_effect("base:held", { seconds = 2, by = who }) then
        who:act("{Actor} {trip|trips} {target}!", { target = foe })
    end
end

local function hide(who: Thing, _: string)
    if #who:foes() == 0 then
        who:give_effect("base:unseen", { seconds = spells.HOUR_SECONDS })
    end
end

local function appear(who: Thing, _: string)
    who:remove_effect("base:unseen")
end

local function follow(who: Thing, words: string)
    local leader = things.among(who:room():livings(), words)
    who:set("leader", if leader and leader ~= who then leader:id() else nil)
end

local function cast(_: Thing, words: string)
    local name, target = string.match(words, "^'([^']*)'%s*(.*)$")
    if not name then
        name, target = things.first_word(words)
    end
    spells.cast(name or "", target or "")
end

local function posture(position: string): (Thing, string) -> ()
    return function(who: Thing, _: string)
        traits.keep(who, "pos", position)
    end
end

local OWN: { [string]: (Thing, string) -> () } = {
    say = say,
    emote = emote,
    pmote = emote,
    tell = tell,
    whisper = tell,
    ask = tell,
    sayto = tell,
    shout = shout,
    yell = shout,
    holler = shout,
    gossip = shout,
    chat = shout,
    give = give,
    junk = junk,
    mjunk = junk,
    sacrifice = sacrifice,
    kill = kill,
    mkill = kill,
    hit = kill,
    murder = kill,
    backstab = kill,
    bash = kill,
    kick = kill,
    assist = assist,
    rescue = assist,
    follow = follow,
    cast = cast,
    disarm = disarm,
    trip = trip,
    hide = hide,
    visible = appear,
    stand = posture("standing"),
    wake = posture("standing"),
    sit = posture("sitting"),
    rest = posture("resting"),
    sleep = posture("sleeping"),
}
local SYNONYMS: { [string]: string } = { take = "get", hold = "wield", grab = "wield", quaff = "drink" }
-- The game would refuse these with a line that means nothing to a player who did not type them.
local UNFORCED = { "stand", "wake", "sit", "rest", "sleep", "follow", "junk" }

-- The game knows neither handles, `all.key`, nor a list of keywords as one name.
local function reworded(words: string): string
    words = string.gsub(words, "}%S+", function(handle: string): string
        local thing = things.with_id(handle)
        return if thing then (things.first_word(records.words(thing))) else ""
    end)
    return (string.gsub(words, "all%.", "all "))
end

-- Returns whether it was done.
function commands.have(who: Thing, verb: string, words: string): boolean
    verb = string.lower(verb)
    if not who:exists() or verb == "" then
        return false
    elseif OWN[verb] and (who:kind() == "monster" or table.find(UNFORCED, verb)) then
        OWN[verb](who, words)
        return true
    end
    return (who:force(`{SYNONYMS[verb] or verb} {reworded(words)}`))
end

-- Under `at`, the monster goes there for this one command.
function commands.perform(verb: string, words: string?): boolean
    local self, here = run.self(), run.here()
    if not self or not here or self:kind() ~= "monster" then
        return false
    end
    local home = self:room()
    run.move_quietly(self, here)
    local isDone = commands.have(self, verb, words or "")
    if home ~= here then
        run.move_quietly(self, home)
    end
    return isDone
end

function commands.third_person(verb: string): string
    if string.match(verb, "[^aeiou]y$") then
        return string.sub(verb, 1, -2) .. "ies"
    end
    return verb .. (if string.match(verb, "[sxz]$") or string.match(verb, "[cs]h$") then "es" else "s")
end

-- One that the game lacks is shown as an emote.
function commands.social(verb: string, words: string?)
    local target = things.living_here(words or "")
    if (target or (words or "") == "") and not commands.perform(verb, target and target:name()) then
        commands.perform(
            "emote",
            `{commands.third_person(verb)}{if target then " at " .. target:name() else ""}.`
        )
    end
end

function commands.force(name: string, line: string)
    local verb, words = things.first_word(line)
    deeds.each(name, function(who: Thing)
        commands.have(who, verb, words)
    end)
end

-- Keeps a monster at the heels of whoever it was told to follow.
function commands.keep_following(hooks: any): (Thing, Thing, string?) -> ()
    local timer = "follow"
    hooks.timer(timer, function(event: any)
        if #event.self:foes() == 0 then
            event.self:walk(event.data)
        end
    end)
    return function(self: Thing, leaver: Thing, direction: string?)
        if direction and self:get("leader", "") == leaver:id() then
            self:cancel(timer)
            self:after(0, timer, direction)
        end
    end
end

return commands
