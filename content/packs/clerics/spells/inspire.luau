--!strict

local friends = require("scripts/friends")
local prayer = require("scripts/prayer")

-- Clerics who could inspire each other would never need to rest.
local function isLay(one: Thing): boolean
    return one:kind() == "player" and not one:is_member("clerics")
end

on.prepare(function(cast)
    return friends.objection(
        cast.caster,
        cast.text,
        isLay,
        "Clerics have heard it all before. Inspire a player of another calling."
    )
end)

on.cast(function(cast)
    local cleric = cast.caster
    cleric:act("{Actor} {mention|mentions} that it is nearly morning.", { style = "magic" })
    for _, friend in (friends.meant(cleric, cast.text, isLay)) do
        if prayer.bestow(cleric, friend, "inspire", prayer.strength(cleric, tune), tune.seconds) then
            friend:act("{Actor} {find|finds} a second wind.", { style = "good" })
        end
    end
end)
