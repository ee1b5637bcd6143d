--!strict
-- A vigil mends the cleric's side for as long as the cleric stays put.

local friends = require("scripts/friends")

on.tick(function(event)
    for _, friend in friends.here(event.self, friends.isHurt) do
        -- Of several vigils in a room, a patient feels only one.
        if not friend:has_mark("watched") then
            friend:mark("watched", tune.alone_seconds)
            friend:heal(event.power)
        end
    end
end)

on.move(function(event)
    event.self:remove_effect("vigil")
end)
