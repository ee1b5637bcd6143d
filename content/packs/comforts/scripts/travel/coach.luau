--!strict
-- The `coach` command.

local dice = require("base:library/dice")
local purse = require("scripts/purse")
local stops_for = require("scripts/travel/stops")
local words = require("base:library/words")

local JOURNEYS = {
    "Mr Axletree says something to the horses, and the country goes by in a series of blows.",
    "You share the seat with a crate of hens, who have made the trip before and know when to brace.",
    "The coach takes a short cut, and then another to make up the time.",
    "You are just getting the knack of the cushion when the door is opened, and you are the next thing out.",
}

local function least_level(stop: stops_for.Stop): number
    return stop.low - tables.travel.levels_early
end

local function show_fares(player: Thing, stops: { stops_for.Stop })
    if #stops == 0 then
        player:tell("No coaches are running. There is nowhere to run them to.")
        return
    end
    local lines = { "The Alacrity goes, one way, to:" }
    for place, stop in stops do
        local later = if player:level() < least_level(stop) then `, from level {least_level(stop)}` else ""
        table.insert(
            lines,
            `  {place}. {stop.name} (levels {stop.low} to {stop.high}): {purse.coins(stop.fare)}{later}`
        )
    end
    player:tell(table.concat(lines, "\n"))
    player:act("Type `coach PLACE`, by name or number.", { to = "self" })
end

local function chosen(stops: { stops_for.Stop }, typed: string): stops_for.Stop?
    for _, stop in stops do
        if stop.pack == typed then
            return stop
        end
    end
    return words.choose(stops, typed)
end

local function ride(player: Thing, stop: stops_for.Stop)
    if player:level() < least_level(stop) then
        player:tell(
            `Mr Axletree opens one eye. "Not before level {least_level(stop)}. I like a fare I might see again."`
        )
    elseif #player:foes() > 0 then
        player:tell("Mr Axletree will not take you in the middle of a fight.")
    elseif purse.pay(player, stop.fare) then
        player:act("{Actor} {climb|climbs} into the coach.")
        player:tell(dice.pick(JOURNEYS))
        local went, refusal = player:teleport(stop.room)
        if not went then
            player:exchange({ coins = stop.fare })
            player:tell(`{refusal or "The coach has to turn back."} Your fare is returned.`)
        end
    end
end

on.command(function(event)
    local player, stops = event.who, stops_for(event.who)
    local typed = event.text:lower():gsub("^to ", "")
    local stop = chosen(stops, typed)
    if typed == "" then
        show_fares(player, stops)
    elseif stop then
        ride(player, stop)
    else
        player:act("The coach does not go there. Type `coach` for the list.", { to = "self" })
    end
end)
