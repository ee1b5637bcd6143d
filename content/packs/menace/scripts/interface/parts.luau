--!strict

local ask = require("scripts/ask")
local commands = require("scripts/commands")
local run = require("scripts/run")

commands.add({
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

for _, word in { "whatis", "discoveries", "call", "christen" } do
    commands.add({ word = word, act = function() end })
end

return true
