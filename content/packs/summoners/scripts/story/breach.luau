--!strict
-- Time freezes when the player strikes at the beast, or has stood there long enough.

local night = require("scripts/story/night")

on.enter(function(event)
    if event.who:kind() == "player" then
        night.finish(event.who, "watch")
        event.who:give_effect("last_stand")
    end
end)

for _, verb in { "kill", "k", "attack", "hit", "fight" } do
    on.verb(verb, function(event)
        event.who:act("{Actor} {hit|hits} the beast, very hard, on the toe. It does not find out.")
        event.who:remove_effect("last_stand")
    end)
end
