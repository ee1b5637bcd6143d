--!strict

local night = require("scripts/story/night")

on.finish(function(event)
    local player = event.self
    if night.is_in(player, "fog_north") then
        night.cut(
            player,
            "dread",
            "{danger}Something screams, just overhead.{/} Then a piece of the fog puts out a foot, and walks "
                .. "through the barricade as you might walk through long grass.",
            "fog_breach"
        )
    end
end)
