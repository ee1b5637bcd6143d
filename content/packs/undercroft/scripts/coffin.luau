--!strict
-- Taking up and setting down the coffin.

local party = require("scripts/party")

on.verb("lift", function(event)
    local bearer, room = event.who, event.self:room()
    local partner = party.other(room, "bearing", bearer)
    if bearer:has_effect("bearing") then
        bearer:tell("You have your end already.")
        return
    elseif partner and party.other(room, "bearing", partner) ~= nil then
        bearer:tell("Both ends are taken. You can get the doors.")
        return
    end
    bearer:give_effect("bearing")
    bearer:act(
        if partner
            then "{Actor} {take|takes} the other end, and up he comes. The coffin will go where either bearer walks."
            else "{Actor} {take|takes} one end of the coffin. Somebody else must `lift` the other."
    )
    for _, player in party.playersIn(room) do
        player:exchange({ start = "late" })
        player:exchange({ advance = "late/lift" })
    end
end)

on.verb("lower", function(event)
    if event.who:remove_effect("bearing") then
        event.who:act("{Actor} {set|sets} down {your|their} end of the coffin.")
    else
        event.who:tell("You are not carrying him.")
    end
end)
