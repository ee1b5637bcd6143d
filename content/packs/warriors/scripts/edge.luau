--!strict
-- The edge was put on one weapon, and does not pass to the next.

on.remove(function(event)
    if event.who == event.self and not event.item:slot() then
        event.self:remove_effect("whetted")
    end
end)
