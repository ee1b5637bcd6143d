--!strict
-- The rat-catcher's whistle sets the nearest rats on its wearer's opponent.

local SECONDS_BETWEEN = 60

on.verb("blow", function(event)
    local player = event.who
    if player:find(event.text) ~= event.self then
        return false
    end
    local foe = player:opponent()
    if not event.self:is_in_use() then
        player:tell("The rats answer only to whoever wears it.")
    elseif not foe or foe:room() ~= player:room() then
        player:tell("A nose looks out of a crack, sees that there is no fight, and goes in again.")
    elseif player:has_mark("whistled") then
        player:tell("The rats are still getting their breath back.")
    else
        player:mark("whistled", SECONDS_BETWEEN)
        player:act("{Actor} {blow|blows} a whistle, and rats pour over {target}.", { target = foe })
        foe:harm(15 + random(11), { by = player, resist = "dex" })
    end
    return true
end)
