--!strict
-- What every foe has in common.

local night = require("scripts/night")

local SPECTACLES_PERCENT = 12

on.before_leave(function(event): string?
    return if event.who == event.self then "It will not leave the lamp." else nil
end)

on.before_harm(function(event)
    local pairsWorn = event.by and event.by:effect_power("spectacles") or 0
    return math.round(event.amount * (100 + pairsWorn * SPECTACLES_PERCENT) / 100)
end)

on.die(function(event)
    local room = event.self:room()
    room:tell(tune.goes)
    -- It leaves no corpse, and counts towards nothing.
    event.self:destroy()
    if #night.foes(room) > 0 then
        return
    end
    for _, player in night.watchers(room) do
        player:tell("You get your second wind.")
        for _, pool in { "hp", "sp" } do
            player:restore(pool, player:figure(`max_{pool}`) * tables.night.second_wind // 100)
        end
    end
end)
