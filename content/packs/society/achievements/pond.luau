--!strict
-- Ignoring the notice by the pond is an achievement.

local deeds = require("achievements/deeds")

for _, verb in { "paddle", "wade", "swim" } do
    on.verb(verb, function(event)
        event.who:act(
            "{Actor} {step|steps} into the pond, which is ankle deep for one step. The ducks make room, and then watch {actor} climb out."
        )
        deeds.reach(event.who, "pond", 1)
    end)
end
