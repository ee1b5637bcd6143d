--!strict
-- Shows Lantern Square.

local function peer(player: Thing)
    player:act("{Actor} {put|puts} an eye to the telescope, in a spirit of scientific enquiry.")
    player:show_room(game.room("town:square"))
end

on.verb("peer", function(event)
    peer(event.who)
end)

on.use(function(event)
    peer(event.who)
end)
