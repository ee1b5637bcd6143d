--!strict
-- A prisoner goes back where they were taken from, however the sentence ends.

local journeys = require("scripts/journeys")

on.finish(function(event)
    local prisoner = event.self
    local to = journeys.marked(prisoner, "taken_from") or game.room("hall")
    prisoner:set("taken_from", nil)
    if prisoner:room() == game.room("prison") then
        prisoner:tell("The last grain falls, and the cell loses interest in you.")
        prisoner:move_to(to)
    end
end)
