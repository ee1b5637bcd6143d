--!strict
-- Reading what a player types, and putting figures into words.

local common = require("base:library/words")
local recap = require("scripts/recap")

local words = { capital = common.capital, first = common.first }

function words.show(player: Thing, text: string, style: string?)
    player:act("{text}", { to = "self", style = style, values = { text = text } })
end

-- For what befalls a hero, which is told again after a lost link.
function words.say(player: Thing, text: string, style: string?)
    words.show(player, text, style)
    recap.add(player, text)
end

function words.figure(amount: number): string
    return string.format("%.0f", math.floor(amount) + 0)
end

function words.counted(amount: number, noun: string): string
    return `{words.figure(amount)} {noun}{if math.floor(amount) == 1 then "" else "s"}`
end

function words.spot(x: number, y: number): string
    return `{words.figure(x)}, {words.figure(y)}`
end

function words.whole(text: string): number?
    return if text:match("^[-+]?%d+$") and #text < 30 then tonumber(text) else nil
end

-- Takes `3 -4`, `3,-4` and `(3, -4)`. It explains anything else, and then gives nothing.
function words.coordinates(player: Thing, text: string): (number?, number)
    local first, second = text:match("^%(?%s*([-+]?%d+)[%s,]+([-+]?%d+)%s*%)?$")
    local x, y = tonumber(first or ""), tonumber(second or "")
    if not x or not y then
        player:tell("Give a spot as two whole numbers, such as 12 -40.")
    elseif math.max(math.abs(x), math.abs(y)) > tables.land.edge then
        player:tell(`That is off the edge of the world, which ends at {words.figure(tables.land.edge)}.`)
    else
        return x + 0, y + 0
    end
    return nil, 0
end

-- The place in `names` that a number or the start of a name means.
function words.choose(names: { string }, word: string): number?
    local number = words.whole(word)
    if number then
        return if names[number] then number else nil
    end
    for place, name in names do
        if word ~= "" and (name:sub(1, #word) == word or word == name .. "s") then
            return place
        end
    end
    return nil
end

return words
