--!strict
-- The weakness chart, and boosts by hour and season.

local hooks = require("base:library/hooks")
local words = require("base:library/words")

local SKY = tables.sky

local colours = { by_name = {} :: { [string]: any } }
for _, colour in tables.colours do
    colours.by_name[colour.name] = colour
end

function colours.named(typed: string): any
    return words.choose(tables.colours :: any, if typed == "grey" then "gray" else typed)
end

-- The percentage that one colour gains, or loses, in attacking another.
function colours.edge(attacking: string?, defending: string?): number
    local own, other = colours.by_name[attacking or ""], colours.by_name[defending or ""]
    return if not (own and other)
        then 0
        elseif own.beats == defending then own.large
        elseif own.bests == defending then own.small
        elseif other.beats == attacking then -own.large
        elseif other.bests == attacking then -own.small
        else 0
end

-- The part of the day and the season at a place.
function colours.sky(place: any): (string, string)
    local hour, season = (game.hour() + place.hours - SKY.first_hour) % 24, game.season()
    return SKY.hours[1 + hour * #SKY.hours // 24],
        if place.hemisphere == "south" then (SKY.southern :: any)[season] else season
end

function colours.is_its_hour(name: string, place: any): boolean
    return colours.by_name[name].hour == colours.sky(place)
end

-- In percent.
function colours.boost(name: string, place: any, caster: any): number
    local colour, hour, season = colours.by_name[name], colours.sky(place)
    local boost = (if colour.hour == hour then SKY.boost else 0)
        + (if colour.season == season then SKY.boost else 0)
    return if caster then hooks.fold("boost", boost, caster, colour) else boost
end

return colours
