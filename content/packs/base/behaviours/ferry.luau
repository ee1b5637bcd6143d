--!strict
-- For a room. tune: verb, to (a room), fare (coins), seconds, leaves and arrives (texts).

on.verb(tune.verb, function(event)
    local who = event.who
    if who:get("aboard", false) then
        who:tell("You have paid already. It leaves in a moment.")
        return true
    end
    local paid, refusal = who:exchange({ pay = tune.fare })
    if paid then
        who:set("aboard", true)
        who:act(tune.leaves)
        -- A saved timer, so that nobody who has paid is left behind by a restart.
        who:after(tune.seconds, "land", { to = tune.to, text = tune.arrives })
    else
        who:tell(refusal or "")
    end
    return true
end)

on.timer("land", function(event)
    local room = game.room(event.data.to)
    event.self:set("aboard", nil)
    if room and event.self:is_alive() then
        event.self:move_to(room)
        event.self:act(event.data.text)
    end
end)
