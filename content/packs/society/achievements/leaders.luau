--!strict
-- `leaders` shows the top of each board.

local boards = require("achievements/boards")
local deeds = require("achievements/deeds")
local text = require("library/text")
local words = require("base:library/words")

local SHOWN = 3

on.command(function(event)
    deeds.review(event.who)
    for _, board in boards.ALL do
        local best = {}
        for place, entry in game.scores(board) do
            if place <= SHOWN then
                table.insert(best, `{entry.name} {entry.score}`)
            end
        end
        event.who:tell(
            `{words.capital(board)}: {if #best == 0 then "nobody yet" else table.concat(best, ", ")}`
        )
    end
    text.show(event.who, "`scores renown`, and so on, shows a whole board.", nil, "quiet")
end)
