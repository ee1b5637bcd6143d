--!strict

local night = require("scripts/story/night")

on.enter(function(event)
    if event.who:kind() == "player" then
        night.show(
            event.who,
            "The puddles shiver. A moment later, they shiver again. Stay a little, and watch."
        )
        event.who:give_effect("dread")
    end
end)
