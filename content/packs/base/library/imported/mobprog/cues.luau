--!strict
-- Which of a definition's mob programs a moment sets off.
local mobprog = require("library/imported/mobprog")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")

export type Cue = { key: string, argument: string, heading: mobprog.Heading }
-- By moment.
export type Set = { [string]: { Cue } }
export type Fits = (Cue) -> boolean
export type Parties = { who: Thing?, item: Thing?, target: Thing? }

local cues = {}

local function isRom(cue: Cue): boolean
    return cue.heading.dialect == "rom"
end

-- ROM's roll must be below the number, and the others' may equal it.
local function byChance(cue: Cue): boolean
    return chance(records.integer(cue.argument) - (if isRom(cue) then 1 else 0))
end

function cues.is_ready(self: Thing, cue: Cue): boolean
    return self:exists() and not cue.heading.off and not run.is_busy(self, cue.key)
end

-- Runs the first that fits, which without `fits` is by chance, and says whether there was one. Merc and SMAUG go on to
-- the rest for words and greetings.
function cues.fire(set: Set, self: Thing, moment: string, parties: Parties, fits: Fits?): boolean
    local hasRun = false
    local isFit: Fits = fits or byChance
    local candidates: { Cue } = set[moment] or {}
    for _, cue in candidates do
        if cues.is_ready(self, cue) and isFit(cue) then
            local who, target = parties.who, things.handle(parties.target)
            -- A ROM monster that has nobody in mind takes whoever sets it off.
            if isRom(cue) and who and who:exists() and not things.with_id(self:get("target", "")) then
                self:set("target", who:id())
            end
            local item = parties.item or (if self:kind() == "item" then self else nil)
            local values = {
                dialect = cue.heading.dialect,
                n = things.handle(who),
                o = things.handle(item),
                t = target,
                p = target,
            }
            run.start(self, cue.key, values)
            hasRun = true
            if isRom(cue) or not table.find({ "act", "speech", "greet", "greet_all" }, moment) then
                break
            end
        end
    end
    return hasRun
end

local function hasPhrase(text: string, phrase: string): boolean
    return phrase ~= "" and string.find(` {text} `, ` {phrase} `, 1, true) ~= nil
end

-- ROM seeks the very letters. The others seek any one word, or after a `p` the whole phrase, in any letter case.
function cues.hearing(text: string): Fits
    return function(cue: Cue): boolean
        if isRom(cue) then
            return string.find(text, cue.argument, 1, true) ~= nil
        end
        local heard, argument = string.lower(text), string.lower(cue.argument)
        local phrase = string.match(argument, "^p (.*)$")
        local phrases: { string } = if phrase then { phrase } else string.split(argument, " ")
        for _, word in phrases do
            if hasPhrase(heard, word) or hasPhrase((string.gsub(heard, "%p+%f[%s%z]", "")), word) then
                return true
            end
        end
        return false
    end
end

function cues.wanting(item: Thing): Fits
    return function(cue: Cue): boolean
        local wanted = string.lower(cue.argument)
        if wanted == "all" or wanted == string.lower(records.words(item)) then
            return true
        elseif tonumber(wanted) then
            return records.number(item) == tonumber(wanted)
        end
        local words: { string } = if isRom(cue) then string.split(wanted, " ") else {}
        for _, word in words do
            if things.is_called(item, word) then
                return true
            end
        end
        return false
    end
end

return cues
