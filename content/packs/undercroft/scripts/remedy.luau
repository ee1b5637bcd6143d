--!strict
-- Anyone can lift a boss's ailment from a friend, though not from themselves.

local party = require("scripts/party")

on.verb(tune.verb, function(event)
    local helper = event.who
    local patient = party.other(helper:room(), tune.ailment, helper)
    if patient then
        helper:act(tune.text, { target = patient, style = "good" })
        patient:remove_effect(tune.ailment)
    elseif helper:has_effect(tune.ailment) then
        helper:tell("It does not work when you do it yourself.")
    else
        helper:tell("Nobody needs that just now.")
    end
end)

-- It must not follow anyone out to where a death is real.
on.die(function(event)
    for _, player in party.sharing(event.self:room()) do
        player:remove_effect(tune.ailment)
    end
end)
