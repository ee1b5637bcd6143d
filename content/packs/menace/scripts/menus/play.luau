--!strict

local play = require("scripts/play")

on.key(function(event)
    play.take(event.self, { key = event.key })
end)

on.timer("carry_on", play.resume)
