--!strict

local birth = require("scripts/birth")
local land = require("scripts/land")
local play = require("scripts/play")
local words = require("scripts/words")

local choices: play.Choices = {}

function choices.keep(player: Thing, sheet: Sheet, text: string)
    local x, y = sheet.x :: number?, sheet.y
    if text ~= "" and sheet.type ~= "experimento" then
        player:tell("Only an experimento chooses where to start. Type 'keep' alone.")
        return
    elseif text ~= "" then
        x, y = words.coordinates(player, text)
    end
    if x and land.is_beyond(x, y) then
        player:tell(`Nobody starts past the Point of No Return, at {words.figure(tables.land.no_return)}.`)
    elseif x then
        sheet.question = nil
        land.set_down(sheet, x, y)
        player:tell(
            "Type 'hunt' to call a monster, and 'camp' when your energy is low. Fights wait for you to choose."
        )
        if not player:quest("wanderer") then
            player:exchange({ start = "wanderer" })
        end
    end
end

function choices.again(player: Thing, sheet: Sheet)
    birth(player, sheet.type)
end

function choices.back(player: Thing)
    game.end_sheet(player:name())
end

play.serve(on, "rolled", choices)
