--!strict

on.verb("roam", function(event)
    local field = game.room("f" .. event.text)
    if field then
        event.who:move_to(field)
    end
    return true
end)

-- Takes a new summoner to a field, with thirty summons whose every blow or spell runs a script, and a foe.
on.verb("muster", function(event)
    local player, field = event.who, game.room(`f{event.text}`) :: Thing
    player:enrol("summoners")
    player:learn("yesod")
    player:move_to(field)
    field:spawn("ogre")
    for _, kind in { "summoners:spark", "summoners:rime" } do
        player:summon(kind, { count = 15, hp = 1000000, sp = 1000000, wc = 80 })
    end
end)
