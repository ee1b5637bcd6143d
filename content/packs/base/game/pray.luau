--!strict
on.command(function(event)
    local who = event.who
    if who:is_alive() then
        who:act("{Actor} {bow|bows} {your|their} head for a moment.")
        return
    end
    -- A ghost that has wandered off is never stranded.
    if not who:room():offers("church") and who:room() ~= game.revival_room() then
        who:move_to(game.revival_room())
    end
    who:revive()
end)
