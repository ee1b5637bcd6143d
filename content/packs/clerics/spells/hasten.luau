--!strict

local friends = require("scripts/friends")
local grace = require("scripts/grace")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return grace.objection(cast.caster, tune.grace)
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act("{Actor} {say|says}, in Matron's voice, that we have not got all night.", { style = "magic" })
    grace.spend(cleric, tune.grace)
    for _, friend in friends.here(cleric) do
        if
            prayer.bestow(
                cleric,
                friend,
                "hasten",
                prayer.share(friend, tune.haste, tune.cleric_percent),
                tune.seconds
            )
        then
            friend:act("{Actor} {look|looks} sharp.", { style = "good" })
        end
    end
end)
