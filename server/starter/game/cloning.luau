--!strict
-- The dead wake in the clone bay with all that they carried, and pay what they can of the fee.
on.afterlife(function(event)
    local player = event.self
    player:tell("Everything goes white. Then there is warm gel, and a voice reading out your name.")
    player:heal(player:figure("max_hp"))
    player:restore("oxygen", player:figure("max_oxygen"))
    player:move_to(game.revival_room())
    player:exchange({ pay = math.min(tune.fee, player:figure("credits")) })
end)
