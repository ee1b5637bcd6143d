--!strict
-- Commands about the game itself: help, redrawing, saving and giving up.

local ask = require("scripts/ask")
local commands = require("scripts/commands")
local run = require("scripts/run")

local function page(topic: string): () -> ()
    return function()
        run.player:force(`help {topic}`)
    end
end

local function add_remark(keys: { string }, word: string?, remark: string)
    commands.add({
        keys = keys,
        word = word,
        act = function()
            run.note(remark)
        end,
    })
end

commands.add({
    keys = { "?" },
    act = function()
        run.player:force(if run.player:has_screen() then "help keys" else "help words")
    end,
})
commands.add({ word = "keys", act = page("keys") })
commands.add({ keys = { "V" }, word = "origins", act = page("origins") })
add_remark({ "v" }, "version", "The Mazes of Menace, after NetHack 2.2 of December 1987.")
-- At a screen `#` and `!` open a line to type on, so only a line-only client sends them alone.
add_remark({ "#", "!" }, nil, "Follow it with a word: #cast, #dip, #pray, #sit, #turn, or any other command.")
add_remark({ "^Z" }, nil, "The dungeon waits for you anyway. S saves the run and goes back to town.")

commands.add({
    keys = { "^R" },
    word = "map",
    act = function()
        run.hero.wants_map = true
    end,
})

commands.add({
    keys = { "S" },
    word = "leave",
    act = function()
        run.hero.is_leaving = true
    end,
})

function ask.answers.abandon(agrees: boolean)
    if agrees then
        run.finish("quit", "gave up")
    end
end

commands.add({
    keys = { "Q" },
    word = "abandon",
    act = function()
        ask.yes("Really give up this run?", "abandon")
    end,
})

return true
