--!strict
-- For a room with a stage machine, which catches a foe that is winding up an attack. tune: verb, damage, and the
-- texts works, idle and resetting.

local RESET_SECONDS = 15

on.verb(tune.verb, function(event)
    local room, who = event.self, event.who
    if game.now() < room:get("ready_at", 0) then
        who:tell(tune.resetting)
        return
    end
    for _, foe in who:foes() do
        if foe:kind() == "monster" and foe:room() == room and foe:interrupt() then
            room:set("ready_at", game.now() + RESET_SECONDS)
            who:act(tune.works, { target = foe, style = "good" })
            foe:harm(tune.damage, { by = who })
            return
        end
    end
    who:tell(tune.idle)
end)
