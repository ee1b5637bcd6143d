--!strict
-- A boon that gives back points at each tick.

on.tick(function(event)
    event.self:restore(tune.pool, tune.points * event.power)
end)
