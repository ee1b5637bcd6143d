--!strict

local cries = require("scripts/cries")

on.cast(function(cast)
    cast.caster:act("{Actor} {let|lets} out the guild's war cry, which was once a word.")
    cries.raise(
        cast.caster,
        "warcry",
        tune.percent,
        tune.seconds,
        "You find that you would like to hit something."
    )
end)
