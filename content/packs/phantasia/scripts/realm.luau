--!strict
-- The realm's own hooks, and the commands that work under every menu.

local admin = require("scripts/admin")
local duel = require("scripts/duel")
local lists = require("scripts/lists")
local play = require("scripts/play")
local purge = require("scripts/purge")
local recap = require("scripts/recap")
local rivalry = require("scripts/rivalry")
local views = require("scripts/views")

local commands: play.Choices<Sheet?> = table.clone(lists)
commands.hero, commands.purge = admin.hero, purge.command
play.serve(on, nil, commands)

on.arrive(function(event)
    local player, sheet = event.self, event.self:sheet()
    purge.if_automatic()
    rivalry.warn(player)
    recap.tell(player)
    if sheet then
        sheet.counted, sheet.region = game.now(), ""
        duel.enforce_bar(player, sheet)
        duel.rejoin(player, sheet)
        if sheet.question then
            player:ask(sheet.question.text, sheet.question.menu)
        end
    end
    play.advance(player)
end)

on.reconnect(function(event)
    local player, sheet = event.self, event.self:sheet()
    recap.tell(player)
    if sheet then
        sheet.counted = game.now()
        duel.rejoin(player, sheet)
    end
    -- A rival or a decree may have been waiting for the link.
    play.advance(player)
end)

-- One who walks back to town has read all that there was.
on.depart(function(event)
    if event.self:room() == game.room("arch") then
        recap.clear(event.self)
    end
end)

on.look(function(event)
    local player, sheet = event.self, event.self:sheet()
    if player:room() ~= game.room("threshold") and sheet then
        views.place(player, sheet, event.arriving and sheet.region ~= "")
    elseif not (sheet and sheet.question) then
        player:act("{heading}The threshold of Phantasia{/}", { to = "self" })
        player:tell(
            "Here you play a hero with figures of its own, hunting monsters on an endless plain. If it dies, you begin another."
        )
        player:act(
            "Choose its type. `fighter` is the easiest, `help types` compares them, and `help` explains the game.",
            { to = "self" }
        )
    end
    return true
end)

on.examine(function(event)
    local sheet = event.self:sheet()
    return sheet ~= nil and views.examine(event.self, sheet, event.text)
end)

on.status(function(event)
    local sheet = event.self:sheet()
    return if sheet then views.status(sheet) else { line = "Phantasia", class = "newcomer" }
end)
