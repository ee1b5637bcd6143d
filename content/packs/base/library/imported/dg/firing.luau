--!strict
-- Which of a definition's triggers a moment sets off.
local dg = require("library/imported/dg")
local globals = require("library/imported/dg/globals")
local run = require("library/imported/run")
local things = require("library/imported/things")
local traits = require("library/imported/traits")

export type Values = { [string]: string }
export type Fits = (dg.Heading) -> boolean
-- A definition's triggers by moment, and the numbers of those that are off until they are attached.
export type Set = { triggers: { [string]: { dg.Trigger } }, spare: { [number]: boolean } }

local firing = {}

function firing.always(_: dg.Heading): boolean
    return true
end

local function byChance(heading: dg.Heading): boolean
    return chance(heading.amount)
end

function firing.is_ready(set: Set, self: Thing, heading: dg.Heading): boolean
    local isOn = globals.is_attached(self, heading.number)
    return not heading.off
        and (if isOn == nil then not set.spare[heading.number] else isOn)
        and not run.is_busy(self, tostring(heading.number))
end

-- Runs each trigger that fits until `is_enough` holds of an answer, and returns the last answer. Without `fits` it is
-- by chance, and without `is_enough` one is enough. A trigger that gives no answer answers 1.
function firing.fire(
    set: Set,
    self: Thing,
    moment: string,
    values: Values,
    fits: Fits?,
    is_enough: ((number) -> boolean)?
): number?
    local answer: number? = nil
    local isFit: Fits = fits or byChance
    local triggers: { dg.Trigger } = set.triggers[moment] or {}
    for _, trigger in triggers do
        local heading = trigger.heading
        if self:exists() and isFit(heading) and firing.is_ready(set, self, heading) then
            local own = run.start(self, tostring(heading.number), values) or 1
            answer = own
            if not is_enough or is_enough(own) then
                break
            end
        end
    end
    return answer
end

-- The values that a trigger starts with.
function firing.by(actor: Thing?, more: Values?): Values
    local values: Values = more or {}
    values.actor = things.handle(actor)
    return values
end

function firing.refusal(answer: number?): string?
    return if answer == 0 then "" else nil
end

local function hasPhrase(text: string, phrase: string): boolean
    local first, last = string.find(string.lower(text), string.lower(phrase), 1, true)
    return phrase ~= ""
        and first ~= nil
        and last ~= nil
        and not string.match(string.sub(text, first - 1, first - 1), "%w")
        and not string.match(string.sub(text, last + 1, last + 1), "%w")
end

-- With an amount of 0 the whole phrase must be there. Otherwise any word of it will do, or any part in quotes.
function firing.is_heard(heading: dg.Heading, text: string): boolean
    local phrase = heading.phrase or ""
    if string.sub(phrase, 1, 1) == "*" and (heading.amount ~= 0 or heading.owner == "room") then
        return true
    elseif heading.amount == 0 then
        return hasPhrase(text, phrase)
    end
    for place, part in string.split(phrase, '"') do
        local words: { string } = if place % 2 == 0 then { part } else string.split(part, " ")
        for _, word in words do
            if hasPhrase(text, word) then
                return true
            end
        end
    end
    return false
end

-- Whether a monster is awake, at peace, and can see who is there.
function firing.is_alert(self: Thing, who: Thing?): boolean
    if not self:exists() or self:kind() ~= "monster" then
        return self:exists()
    end
    local position = traits.position(self)
    return position ~= "sleeping"
        and position ~= "fighting"
        and (not who or (who:exists() and self:notices(who)))
end

-- What monsters do where no player is sets nothing off, so that an empty zone costs nothing.
function firing.matters(self: Thing, who: Thing): boolean
    return who ~= self and who:is_alive() and (who:kind() == "player" or run.is_watched(who))
end

return firing
