--!strict
-- The wind follows the calendar, and is kept in flags so that exits and reactions can read it.

local wind = {}

local HOURS_EACH = 2
-- One day's winds. The order is irregular, so that the weathercock is worth asking.
local ROUND = string.split("north east west south east north south west north east south west", " ")

local REPORTS: { [string]: string } = {
    north = "The wind is in the north. Gusts rake the pantiles and the cold pitch, and the crane is swinging.",
    east = "The wind is in the east. Gusts rake the long ridge and the scaffold, and the basket runs outward.",
    south = "The wind is in the south. Gusts rake the drying leads and the stripped roof, and the sheet will fly.",
    west = "The wind is in the west. Gusts rake the crow steps and the Parliament, and the basket runs home.",
}

local function after(turns: number): string
    local turn = game.hour() // HOURS_EACH + game.get("whistles", 0) + turns
    return ROUND[turn % #ROUND + 1]
end

function wind.reaches(player: Thing): boolean
    return string.match(player:room():definition() or "", "^rooftops:") ~= nil
end

function wind.report(): string
    return REPORTS[after(0)]
end

function wind.settle()
    local now = after(0)
    local has_changed = not game.has_flag(`{now}_wind`)
    for quarter in REPORTS do
        game.unflag(`{quarter}_wind`)
        game.unflag(`{quarter}_next`)
    end
    game.flag(`{now}_wind`)
    game.flag(`{after(1)}_next`)
    for _, player in game.players() do
        if has_changed and wind.reaches(player) then
            player:tell(`The smoke of every chimney swings round. {wind.report()}`)
        end
    end
end

function wind.hurry()
    game.set("whistles", (game.get("whistles", 0) + 1) % #ROUND)
    wind.settle()
end

return wind
