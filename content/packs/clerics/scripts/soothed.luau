--!strict
-- A soothing mends by its power at each tick.

on.tick(function(event)
    event.self:heal(event.power)
end)
