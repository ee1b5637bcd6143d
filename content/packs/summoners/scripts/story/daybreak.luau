--!strict

local night = require("scripts/story/night")

on.finish(function(event)
    local player = event.self
    if night.is_in(player, "fog_battle") or night.is_in(player, "tiles") then
        night.cut(
            player,
            "daybreak",
            "{yellow}The sun comes up,{/} all at once, like somebody late for work. The fog goes pink, then gold, "
                .. "then nowhere. Every cockerel in the valley crows for the days that it has missed, and when you "
                .. "have finished blinking, that night is long ago.",
            "green"
        )
    end
end)
