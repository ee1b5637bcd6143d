--!strict
-- Finding the scorer's loft is an achievement.

local deeds = require("achievements/deeds")

on.enter(function(event)
    if event.who:kind() == "player" then
        deeds.reach(event.who, "loft", 1)
    end
end)
