--!strict
-- The bed of a pound, for someone who logs in there after it has filled. tune: pound.

local water = require("scripts/water")

on.enter(function(event)
    local pound = water.pounds()[tune.pound]
    if event.who:kind() == "player" and not game.has_flag(pound.flag) then
        water.wash_ashore(pound, event.who)
    end
end)
