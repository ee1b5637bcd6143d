--!strict

local friends = require("scripts/friends")

local function isHeld(one: Thing): boolean
    return one:has_effect("base:held")
end

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text, isHeld, "You find nobody there who is held.")
end)

on.cast(function(cast)
    cast.caster:act("{Actor} {find|finds} the end of the knot, and {pull|pulls}.", { style = "magic" })
    for _, friend in (friends.meant(cast.caster, cast.text, isHeld)) do
        friend:remove_effect("base:held")
    end
end)
