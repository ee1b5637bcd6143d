--!strict
-- The neighbours throw things at a hand who fights under their flag.

local dice = require("base:library/dice")

on.tick(function(event)
    local hand = event.self
    -- The last blow is left to the player, who would otherwise lose the kill.
    if #hand:foes() > 0 and hand:figure("hp") > tune.damage then
        hand:act(dice.pick(tune.throws), { style = "good" })
        hand:harm(tune.damage, { resist = "pure" })
    end
end)
