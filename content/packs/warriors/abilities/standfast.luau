--!strict

local cries = require("scripts/cries")

on.cast(function(cast)
    cast.caster:act(
        '{Actor} {call|calls} {speech}"Stand fast!"{/} in a voice that you could lean a ladder on.'
    )
    cries.raise(cast.caster, "standfast", -tune.percent, tune.seconds, "Your feet decide to stay.")
end)
