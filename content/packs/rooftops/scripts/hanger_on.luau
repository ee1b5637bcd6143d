--!strict
-- For a monster that was called into a fight, and goes home when it is over.

on.fight_end(function(event)
    event.self:after(2, "leave")
end)

on.timer("leave", function(event)
    if event.self:is_alive() and #event.self:foes() == 0 then
        event.self:act("{Actor} goes back to sleep on the benches.")
        event.self:destroy()
    end
end)
