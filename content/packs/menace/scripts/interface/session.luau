--!strict
-- Commands about the game itself: help, repeating, messages, staging, redrawing, saving and giving up.

local ask = require("scripts/ask")
local play = require("scripts/play")
local run = require("scripts/run")

local function page(topic: string): () -> ()
    return function()
        run.player:force(`help {topic}`)
    end
end

on.verb(play.command("keys", page("keys")))
on.verb(play.command("origins", page("origins")))

on.verb(play.command("version", function()
    run.note("The Mazes of Menace, after NetHack 2.2 of December 1987.")
end))

on.verb(play.command("again", play.again))

on.verb(play.command("messages", function()
    run.player:page(table.concat(run.hero.said, "\n"))
end))

on.verb(play.command("stage", function()
    ask.text("Stage what?", "stage")
end))

on.verb(play.command("map", function()
    run.hero.wants_map = true
end))

on.verb(play.command("leave", function()
    run.hero.is_leaving = true
end))

function ask.answers.abandon(agrees: boolean)
    if agrees then
        run.finish("quit", "gave up")
    end
end

on.verb(play.command("abandon", function()
    ask.yes("Really give up this run?", "abandon")
end))
