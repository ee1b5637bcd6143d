--!strict
-- An inspiration gives back its power in spell points at each tick.

on.tick(function(event)
    event.self:restore("sp", event.power)
end)
