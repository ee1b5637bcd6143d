--!strict
-- Old scripts watch for the words that a deed was shown with. These are the nearest that can be made from a hook.
local commands = require("library/imported/commands")

local acts = {}

local OPPOSITES: { [string]: string } = {}
for one, other in
    { north = "south", east = "west", up = "down", northeast = "southwest", northwest = "southeast" } :: { [string]: string }
do
    OPPOSITES[one], OPPOSITES[other] = other, one
end
local DEEDS = { "get", "drop", "put", "give", "wear", "wield", "remove", "open", "close", "lock", "unlock" }

function acts.opposite(direction: string?): string
    return OPPOSITES[direction or ""] or "none"
end

-- Each old game had its own words, so this has them all.
function acts.arrival(who: Thing, direction: string?): string
    local name = who:name()
    if not direction then
        return `{name} has entered the game.`
    end
    local from = acts.opposite(direction)
    local whence = if from == "up" then "above" elseif from == "down" then "below" else "the " .. from
    return `{name} has arrived. {name} arrives from {whence}.`
end

function acts.departure(who: Thing, direction: string?): string
    return `{who:name()} leaves {direction or ""}.`
end

function acts.deed(watcher: Thing, who: Thing, verb: string, text: string, target: Thing?): string
    if verb == "emote" then
        return `{who:name()} {text}`
    end
    local object = if target == watcher then "you" elseif target then target:name() else text
    local deed = `{who:name()} {commands.third_person(verb)}`
    if object == "" then
        return deed .. "."
    elseif target or not table.find(DEEDS, verb) then
        return `{deed} {object}.`
    end
    return `{deed} {object}. {deed} the {object}.`
end

-- Socials were worded otherwise, so one fits any phrase that has its verb and the same aim.
function acts.is_like(phrase: string, watcher: Thing, verb: string, target: Thing?): boolean
    local words = ` {(string.gsub(string.lower(phrase), "%p", " "))} `
    local function has(word: string): boolean
        return string.find(words, ` {word} `, 1, true) ~= nil
    end
    return verb ~= "emote"
        and not table.find(DEEDS, verb)
        and has(commands.third_person(verb))
        and (target == watcher or not (has("you") or has("your")))
end

return acts
