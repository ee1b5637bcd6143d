--!strict
-- The mare answers a mage's knock, whatever the lock thinks of it. tune: kick (its damage).

on.action(function(event)
    local knacker = event.self
    if event.verb ~= "knock" or knacker:has_mark("kicked") then
        return
    end
    knacker:mark("kicked")
    knacker:room():set_door("north", "open")
    knacker:act(
        "Somebody inside has been waiting for three knocks. The door flies open with two hooves behind it, and {actor} crosses the yard.",
        { style = "good" }
    )
    knacker:harm(tune.kick, { by = event.who, resist = "pure" })
end)
