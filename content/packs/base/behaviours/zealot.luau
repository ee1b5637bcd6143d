--!strict
-- For a monster that attacks some players on sight. tune: attacks (a list of "good", "evil" and "neutral").

local alignment = require("base:library/alignment")
local prey = require("base:library/prey")

on.heartbeat(function(event)
    prey.attack(event.self, function(player)
        return alignment.is_among(player, tune.attacks)
    end)
end)
