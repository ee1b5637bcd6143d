--!strict
-- Every DG value is a text. These are its sums and comparisons.
local records = require("library/imported/records")

local operators = {}

local integer = records.integer

function operators.trim(text: string): string
    local first = string.find(text, "%S")
    return if first then string.match(text, "^.*%S", first) or "" else ""
end

function operators.holds(value: string): boolean
    local first = string.match(value, "%S")
    return first ~= nil and first ~= "0"
end

function operators.digit(truth: boolean): string
    return if truth then "1" else "0"
end

local function areNumbers(left: string, right: string): boolean
    return string.match(left, "^%s*[+-]?%d+%s*$") ~= nil and string.match(right, "^%s*[+-]?%d+%s*$") ~= nil
end

local function order(left: string, right: string): number
    if areNumbers(left, right) then
        return integer(left) - integer(right)
    end
    left, right = string.lower(operators.trim(left)), string.lower(operators.trim(right))
    return if left == right then 0 elseif left < right then -1 else 1
end

function operators.equal(left: string, right: string): boolean
    return order(left, right) == 0
end

function operators.unequal(left: string, right: string): boolean
    return order(left, right) ~= 0
end

function operators.less(left: string, right: string): boolean
    return order(left, right) < 0
end

function operators.greater(left: string, right: string): boolean
    return order(left, right) > 0
end

function operators.at_most(left: string, right: string): boolean
    return order(left, right) <= 0
end

-- For words, tbaMUD's `>=` is its `<=`.
function operators.at_least(left: string, right: string): boolean
    return if areNumbers(left, right) then order(left, right) >= 0 else order(left, right) <= 0
end

function operators.contains(whole: string, part: string): boolean
    part = string.lower(operators.trim(part))
    return part ~= "" and string.find(string.lower(whole), part, 1, true) ~= nil
end

local function whole(number: number): string
    return string.format("%d", math.clamp(number, -2 ^ 31, 2 ^ 31))
end

function operators.add(left: string, right: string): string
    return whole(integer(left) + integer(right))
end

function operators.subtract(left: string, right: string): string
    return whole(integer(left) - integer(right))
end

function operators.multiply(left: string, right: string): string
    return whole(integer(left) * integer(right))
end

function operators.divide(left: string, right: string): string
    return if integer(right) == 0 then "0" else whole(integer(left) / integer(right))
end

type Operator = { sign: string, apply: (string, string) -> string }

local function test(sign: string, holds: (string, string) -> boolean): Operator
    return {
        sign = sign,
        apply = function(left: string, right: string): string
            return operators.digit(holds(left, right))
        end,
    }
end

-- From the loosest to the tightest.
local ALL: { Operator } = {
    test("||", function(left: string, right: string)
        return operators.holds(left) or operators.holds(right)
    end),
    test("&&", function(left: string, right: string)
        return operators.holds(left) and operators.holds(right)
    end),
    test("==", operators.equal),
    test("!=", operators.unequal),
    test("<=", operators.at_most),
    test(">=", operators.at_least),
    test("<", operators.less),
    test(">", operators.greater),
    test("/=", operators.contains),
    { sign = "-", apply = operators.subtract },
    { sign = "+", apply = operators.add },
    { sign = "/", apply = operators.divide },
    { sign = "*", apply = operators.multiply },
    test("!", function(_: string, right: string)
        return not operators.holds(right)
    end),
}

-- Works out an expression that was put together while the script ran. `fill` puts in its variables.
function operators.evaluate(text: string, fill: (string) -> string): string
    text = operators.trim(text)
    local function blank(part: string): string
        return string.rep("_", #part)
    end
    local bare = string.gsub(string.gsub(text, '%b""', blank), "%b()", blank)
    for _, operator in ALL do
        local at = string.find(bare, operator.sign, 1, true)
        if at then
            local left = operators.evaluate(string.sub(text, 1, at - 1), fill)
            return operator.apply(left, operators.evaluate(string.sub(text, at + #operator.sign), fill))
        end
    end
    local inner = string.match(text, "^%b()")
    return if inner then operators.evaluate(string.sub(inner, 2, -2), fill) else fill(text)
end

return operators
