--!strict
-- A boss whose time is up harms the whole room, and worse each time.

local party = require("scripts/party")

on.start(function(event)
    event.self:set("overdue_ticks", 0)
end)

on.tick(function(event)
    local boss = event.self
    local ticks = boss:get("overdue_ticks", 0) + 1
    boss:set("overdue_ticks", ticks)
    for _, player in party.playersIn(boss:room()) do
        player:tell("You cannot get your breath.")
        player:harm(tune.harm * ticks)
    end
end)
