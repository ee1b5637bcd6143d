--!strict
-- The levers that set a house's climate. tune: seconds, and for each setting its words and texts.

local climate = require("scripts/climate")

local function names(text: string, setting: string): boolean
    for word in string.gmatch(string.lower(text), "%a+") do
        if table.find(tune[setting].words, word) then
            return true
        end
    end
    return false
end

local function throw(who: Thing, setting: string)
    local room = who:room()
    who:act(if climate.of(room) == setting then tune[setting].again else tune[setting].begins)
    climate.set(room, setting, tune.seconds)
end

local function begin(verb: string, setting: string)
    on.verb(verb, function(event)
        -- Nothing but a boiler is ever stoked, so that verb may stand alone.
        if verb ~= "stoke" and not names(event.text, setting) then
            return false
        end
        throw(event.who, setting)
        return true
    end)
end

local function finish(verb: string, setting: string)
    on.verb(verb, function(event)
        if not names(event.text, setting) then
            return false
        end
        local room = event.self:room()
        if climate.of(room) == setting then
            event.who:act(tune[setting].ends)
            climate.set(room, "mild", tune.seconds)
        else
            event.who:tell(tune[setting].idle)
        end
        return true
    end)
end

on.verb("pull", function(event)
    for _, setting in { "hot", "cold", "shade" } do
        if names(event.text, setting) then
            throw(event.who, setting)
            return true
        end
    end
    if not string.find(string.lower(event.text), "lever", 1, true) then
        return false
    end
    event.who:tell("Red is for the boiler, blue for the vents and green for the blinds. Which?")
    return true
end)

begin("stoke", "hot")
begin("open", "cold")
begin("draw", "shade")
begin("lower", "shade")
finish("damp", "hot")
finish("close", "cold")
finish("raise", "shade")
