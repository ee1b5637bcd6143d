--!strict

local friends = require("scripts/friends")

on.prepare(function(cast)
    return friends.objection(cast.caster, cast.text)
end)

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {uncork|uncorks} a phial of oil that the Company knows nothing about.",
        { style = "magic" }
    )
    for _, friend in (friends.meant(cast.caster, cast.text)) do
        friend:give_effect("anoint", { seconds = tune.seconds })
        friend:act("A thumbprint of it shines on {actor's} brow.", { style = "good" })
    end
end)
