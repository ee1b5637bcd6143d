--!strict

local land = require("scripts/land")
local play = require("scripts/play")
local words = require("scripts/words")

local choices: play.Choices = {}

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

play.serve(on, "transporter", choices)
