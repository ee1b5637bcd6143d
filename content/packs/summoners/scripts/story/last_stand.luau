--!strict

local night = require("scripts/story/night")

on.finish(function(event)
    local player = event.self
    if night.is_in(player, "fog_breach") then
        night.cut(
            player,
            "last_stand",
            "The beast lifts a foot over you, and the foot stays there. So do the falling splinters, and the "
                .. "flames in the lanterns. {magic}Time has stopped,{/} and you are somewhere else.",
            "tiles"
        )
    end
end)
