--!strict
-- For a monster that picks things up. tune: chance (percent, each heartbeat), tag (of the items that it wants).

on.heartbeat(function(event)
    local monster = event.self
    if #monster:foes() > 0 or not chance(tune.chance) then
        return
    end
    for _, item in monster:room():contents() do
        if item:kind() == "item" and item:has_tag(tune.tag) then
            monster:act("{Actor} {pick|picks} up {item}.", { item = item })
            item:move_to(monster)
            return
        end
    end
end)
