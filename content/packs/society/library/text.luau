--!strict
-- Reading what players type, and wording what they read.

local words = require("base:library/words")

-- An order returns the plain text that its giver is to read, if there is any.
export type Order = (who: Thing, rest: string) -> string?

local text = {}

function text.counted(count: number, noun: string): string
    return `{count} {noun}{if count == 1 then "" else "s"}`
end

function text.coins(count: number): string
    return text.counted(count, "coin")
end

-- Only digits will do, since `tonumber` also takes "1e9", "-5" and "nan".
function text.number(typed: string): number?
    local digits = typed:gsub(",", "")
    return if #digits <= 9 and digits:match("^%d+$") then tonumber(digits) else nil
end

-- "50" or "50 coins".
function text.amount(typed: string): number?
    local first, rest = words.first(typed:lower())
    return if rest == "" or rest == "coin" or rest == "coins" then text.number(first) else nil
end

function text.fits(typed: string, most: number): boolean
    return (utf8.len(typed) or math.huge) <= most
end

-- The template is the pack's own. Whatever a player wrote goes in `values`.
function text.show(who: Thing, template: string, values: { [string]: string }?, style: string?)
    who:act(template, { to = "self", values = values, style = style })
end

-- Runs the order that the first word names, or else gives the whole line to `otherwise`.
function text.obey(who: Thing, line: string, orders: { [string]: Order }, otherwise: Order)
    local trimmed = words.trimmed(line)
    local word, rest = words.first(trimmed)
    local order = orders[word:lower()]
    local reply = if order then order(who, rest) else otherwise(who, trimmed)
    if reply then
        who:tell(reply)
    end
end

return text
