--!strict

local land = require("scripts/land")
local words = require("scripts/words")

local choices = {}

function choices.move(player: Thing, sheet: Sheet, text: string)
    local x, y = words.coordinates(player, text)
    if x then
        sheet.question = nil
        land.set_down(sheet, x, y)
    end
end

function choices.no(player: Thing, sheet: Sheet)
    sheet.question = nil
    player:tell("You leave it lying.")
end

require("scripts/play").serve(on, "transporter", choices)
