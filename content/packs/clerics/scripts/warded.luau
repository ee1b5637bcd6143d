--!strict
-- A ward lets common blows by, and spends itself on the first thing that is worse.

local grace = require("scripts/grace")

on.before_harm(function(event)
    local bearer = event.self
    local isSlight = event.amount * 100 < bearer:figure("max_hp") * tune.least_percent
    if event.who ~= bearer or event.blow or isSlight then
        return nil
    end
    local power, cleric = bearer:effect_power("ward")
    local taken = math.min(power or 0, event.amount)
    bearer:remove_effect("ward")
    bearer:act(
        "The ward round {actor} takes {taken} of the harm, and goes out like a pinched wick.",
        { style = "magic", values = { taken = tostring(taken) } }
    )
    if cleric and cleric:kind() == "player" then
        grace.earn(cleric)
    end
    return event.amount - taken
end)
