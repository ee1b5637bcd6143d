--!strict

local land = require("scripts/land")
local lists = require("scripts/lists")
local places = require("scripts/places")
local play = require("scripts/play")
local travel = require("scripts/travel")

local WAYS = { "forward", "back", "left", "right" }

local choices: play.Choices = { rest = travel.choices.rest, leave = places.leave }
choices.players, choices.talk, choices.stats = lists.players, lists.talk, lists.stats
for _, way in WAYS do
    choices[way] = function(player: Thing, sheet: Sheet)
        local beyond = (tables.wormholes[sheet.chamber] :: any)[way]
        if beyond == 0 then
            player:tell(`You crawl {way}, and out into daylight.`)
            land.set_down(sheet, land.mouth(sheet.chamber) - 1, 0)
        else
            player:tell(`You crawl {way}.`)
            sheet.chamber = beyond
        end
        land.owe(sheet, "upkeep")
        land.owe(sheet, "event")
    end
end

play.serve(on, "wormhole", choices, WAYS)
