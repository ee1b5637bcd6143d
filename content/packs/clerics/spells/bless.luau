--!strict

local friends = require("scripts/friends")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text)
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act("{Actor} {say|says} a few words for what is about to be received.", { style = "magic" })
    for _, friend in (friends.meant(cleric, cast.text)) do
        local power = prayer.share(friend, prayer.strength(cleric, tune), tune.cleric_percent)
        if prayer.bestow(cleric, friend, "bless", math.max(1, power), tune.seconds) then
            friend:act("{Actor's} arm is blessed.", { style = "good" })
        end
    end
end)
