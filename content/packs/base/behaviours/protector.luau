--!strict
-- For a monster that attacks any player who fights a monster with some tag. tune: tag.

local prey = require("base:library/prey")

on.heartbeat(function(event)
    prey.attack(event.self, function(player)
        for _, foe in player:foes() do
            if foe:has_tag(tune.tag) and not foe:owner() then
                return true
            end
        end
        return false
    end)
end)
