--!strict
-- The weathercock keeps the wind up to date, and brings on the next one for anyone who whistles.

local wind = require("scripts/wind")

local SECONDS_BETWEEN_WHISTLES = 20

on.spawn(wind.settle)
on.hour(wind.settle)

on.verb("whistle", function(event)
    if event.self:has_mark("hurried") then
        event.who:tell("The wind has only just sat down. Give it twenty seconds.")
        return
    end
    event.self:mark("hurried", SECONDS_BETWEEN_WHISTLES)
    event.who:act("{Actor} {whistle|whistles} for a wind. The weathercock had already turned to meet it.")
    wind.hurry()
end)
