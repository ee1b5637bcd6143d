--!strict
-- Reading what a player types, in time that grows no faster than the text.

local MOST_DIGITS = 15

local typed = {}

-- With one space between words. Commands are given this, so that no pattern of theirs has to repeat `%s`.
function typed.tidy(text: string): string
    return (text:gsub("%s%s*", " "))
end

-- All but the last word, and the last. The first is empty if there is only one.
function typed.last(text: string): (string, string)
    local before, last = text:match("^(.*) (.*)")
    return before or "", last or text
end

-- A whole number, small enough to be exact.
function typed.whole(text: string): number?
    return if #text <= MOST_DIGITS and text:match("^%-?%d+$") then tonumber(text) else nil
end

-- Any number of a size that sums can be done with, and so never nan or infinity.
function typed.number(text: string): number?
    local number = tonumber(text)
    return if number and math.abs(number) < 10 ^ MOST_DIGITS then number else nil
end

return typed
