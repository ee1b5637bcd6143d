--!strict

local friends = require("scripts/friends")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text)
end)

on.cast(function(cast)
    local cleric, friend = cast.caster, friends.threatened(cast.caster, cast.text)
    if prayer.bestow(cleric, friend, "ward", prayer.strength(cleric, tune), tune.seconds) then
        cleric:act(
            "{Actor} {cup|cups} a hand, as one does for a candle, and a ward closes round {target}.",
            { target = friend, style = "magic" }
        )
    end
end)
