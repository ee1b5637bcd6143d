--!strict
-- For a monster that eats the corpses of monsters, and leaves what they held. tune: chance (percent, each heartbeat).

on.heartbeat(function(event)
    local monster, room = event.self, event.self:room()
    local corpse = room:corpses()[1]
    if corpse and #monster:foes() == 0 and chance(tune.chance) then
        monster:act("{Actor} {devour|devours} {item}.", { item = corpse })
        for _, item in corpse:contents() do
            item:move_to(room)
        end
        corpse:destroy()
    end
end)
