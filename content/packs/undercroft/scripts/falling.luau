--!strict
-- A fall in the Undercroft costs only time.

local party = require("scripts/party")

on.afterlife(function(event)
    local player = event.self
    if not player:room():has_tag("undercroft") then
        return false
    end
    local taper = party.coffin(player:room())
    local stone: string = if taper then taper:get("stone", "chapel") else "chapel"
    player:act("Soft hands bear {actor} away.", { to = "others" })
    player:tell("Death does not come down here. Soft hands carry you off, delighted to have someone at last.")
    player:move_to(player:room_for(stone))
    player:give_effect("laid_out", { seconds = tune.seconds })
    player:act(
        "You wake with pennies on your eyes, and all your things. `rest` until your legs come back.",
        { to = "self" }
    )
    return true
end)
