--!strict
-- Earlier messages. They are told straight to the player, so that recalling one does not record it again.

local commands = require("scripts/commands")
local run = require("scripts/run")

commands.add({
    keys = { "^P" },
    act = function()
        local hero, last = run.hero, run.hero.recalled
        local place = if last and last.command == hero.commands - 1 then last.place - 1 else #hero.said
        hero.recalled = { command = hero.commands, place = place }
        run.player:tell(hero.said[place] or "There is nothing earlier.")
    end,
})

commands.add({
    word = "messages",
    act = function()
        run.player:page(table.concat(run.hero.said, "\n"))
    end,
})

return true
