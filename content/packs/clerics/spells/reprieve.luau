--!strict

local friends = require("scripts/friends")

local function lacksOne(one: Thing): boolean
    return not one:has_effect("reprieve")
end

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text, lacksOne, "Death accepts only one note at a time.")
end)

on.cast(function(cast)
    local friend = friends.meant(cast.caster, cast.text, lacksOne)[1]
    cast.caster:act(
        "{Actor} {write|writes} a note to say that {target} cannot die today, and {pin|pins} it on.",
        { target = friend, style = "magic" }
    )
    friend:give_effect("reprieve", { seconds = tune.seconds, power = tune.health_percent })
end)
