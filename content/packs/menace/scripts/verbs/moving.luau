--!strict
-- The words for getting about.

local ask = require("scripts/ask")
local moving = require("scripts/moving")
local play = require("scripts/play")
local repeating = require("scripts/repeating")
local tiles = require("scripts/tiles")

-- A number after the word is its count.
local function counted(deed: string): (string) -> ()
    return function(text)
        repeating.start(deed, tonumber(text:match("^%d+$") or ""))
        play.answer_with(text)
    end
end

for _, way in tiles.WAYS do
    on.verb(play.command_with_text(way.name, counted(way.name)))
end

on.verb(play.command_with_text("search", counted("s")))
on.verb(play.command_with_text("rest", counted(".")))

on.verb(play.command("up", function()
    moving.climb(-1)
end))

on.verb(play.command("down", function()
    moving.climb(1)
end))

on.verb(play.command("run", function()
    ask.direction("prefix", "G")
end))

on.verb(play.command("trap", function()
    ask.direction("which_trap")
end))
