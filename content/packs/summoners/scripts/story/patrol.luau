--!strict
-- One recruit speaks for a group, so that nobody who follows them is turned back.

local night = require("scripts/story/night")

on.leave(function(event)
    if event.direction ~= "west" or event.who:kind() ~= "player" then
        return
    end
    for _, player in night.players(event.self) do
        if night.step(player) == "enlist" then
            night.show(
                player,
                "Captain Maud says: {speech}You came together, so you patrol together, Recruit {name}.{/}"
            )
            night.finish(player, "enlist")
        end
    end
end)
