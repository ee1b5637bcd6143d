--!strict
-- Given here, once it has a room and a side, the cover begins at once.

on.spawn(function(event)
    event.self:give_effect("moth_swarm")
end)
