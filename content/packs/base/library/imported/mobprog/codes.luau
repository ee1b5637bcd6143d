--!strict
-- The `$n` and the like of mob programs.
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")
local traits = require("library/imported/traits")

local codes = {}

-- Whom each letter is about, as the letter of their name.
local WHOSE: { [string]: string } = {
    e = "n",
    m = "n",
    s = "n",
    E = "t",
    M = "t",
    S = "t",
    j = "i",
    k = "i",
    l = "i",
    J = "r",
    K = "r",
    L = "r",
    X = "q",
    Y = "q",
    Z = "q",
}
local CASES: { [string]: number } = { e = 1, j = 1, x = 1, m = 2, k = 2, y = 2, s = 3, l = 3, z = 3 }

local function isPlayer(thing: Thing): boolean
    return thing:kind() == "player"
end

-- What `$i`, `$n`, `$t`, `$r`, `$q`, `$o` or `$p` stands for.
function codes.thing(letter: string): Thing?
    local values, self = run.current().values, run.self()
    letter = string.lower(letter)
    if letter == "i" or not self then
        return self
    elseif letter == "q" then
        return things.with_id(self:get("target", ""))
    elseif letter == "r" and not values.r then
        values.r = things.handle(things.anyone(isPlayer))
    end
    return things.with_id(values[letter] or "")
end

function codes.fill(text: string): string
    -- SMAUG's `0.$n` means a player of that name.
    text = string.gsub(text, "%f[%w]0%.%$", "$")
    return (
        string.gsub(text, "%$(.)", function(letter: string): string
            local thing = codes.thing(WHOSE[letter] or letter)
            if letter == "$" then
                return "$"
            elseif not thing then
                return if string.find("oOpP", letter, 1, true) then "something" else "someone"
            elseif WHOSE[letter] then
                return traits.pronoun(thing, CASES[string.lower(letter)])
            end
            return if letter == string.upper(letter)
                then thing:name()
                else (things.first_word(records.words(thing)))
        end)
    )
end

-- As `fill`, but a lone code becomes a handle, which cannot be taken for a namesake.
function codes.aim(word: string): string
    local letter = string.match(word, "^0?%.?%$(%a)%s*$")
    if not letter then
        return codes.fill(word)
    end
    local thing = codes.thing(letter)
    return if thing then things.handle(thing) else "}"
end

-- Without the colour that SMAUG allows before an echo.
function codes.echoed(text: string): string
    return codes.fill(
        if run.current().values.dialect == "smaug" then (string.gsub(text, "^[_*]%a%a%a%s+", "")) else text
    )
end

return codes
