--!strict
-- Gives the owner of the house a pie a day. tune: pie, hours.

local deeds = require("scripts/home/deeds")

on.verb("raid", function(event)
    local player = event.who
    if not deeds.owns(player, event.self:room()) then
        player:tell("Guests may look, but may take nothing.")
    elseif game.date().unix < event.self:get("refilled", 0) then
        player:tell("It is one pie a day. The larder is firm about this.")
    else
        local given, refusal = player:exchange({ give = { tune.pie } })
        if given then
            event.self:set("refilled", game.date().unix + tune.hours * 60 * 60)
            player:act("{Actor} only went into the larder to look.")
        else
            player:tell(refusal or "You cannot carry a pie.")
        end
    end
end)
