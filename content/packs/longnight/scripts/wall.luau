--!strict
-- Those who come on to the wall, and those who leave it.

local duty = require("scripts/duty")
local night = require("scripts/night")
local watch = require("scripts/watch")

on.enter(function(event)
    local player, lamp = event.who, night.lamp(event.self)
    if player:kind() == "player" and lamp and night.of(lamp).isFighting and not duty.of(player) then
        player:tell(
            "A watch is under way, and you are sent back down. You may join your group when it is over."
        )
        watch.sendDown(player)
    end
end)

on.leave(function(event)
    if event.who:kind() == "player" then
        duty.finish(event.who)
    end
end)
