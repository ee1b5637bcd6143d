--!strict
-- Each house's climate is a flag on the world, so that rooms and attacks can read it without a script.

local climate = {}

local HOUSES = { "palm", "fern", "desert", "lily", "alpine", "show", "dome" }
local SETTINGS = { "hot", "cold", "shade" }

function climate.house_of(room: Thing): string?
    for _, house in HOUSES do
        if room:has_tag(house) then
            return house
        end
    end
    return nil
end

function climate.of(room: Thing): string
    local house = climate.house_of(room)
    for _, setting in SETTINGS do
        if house and game.has_flag(`{house}_{setting}`) then
            return setting
        end
    end
    return "mild"
end

function climate.set(room: Thing, wanted: string, seconds: number)
    local house = climate.house_of(room)
    for _, setting in SETTINGS do
        if setting == wanted then
            game.flag(`{house}_{setting}`, seconds)
        else
            game.unflag(`{house}_{setting}`)
        end
    end
end

return climate
