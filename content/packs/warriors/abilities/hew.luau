--!strict

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

on.cast(function(cast)
    local warrior = cast.caster
    local line = if warrior:weapon()
        then "{Actor} {step|steps} in and {hew|hews} at {target}."
        else "{Actor} {step|steps} in and {hew|hews} at {target} with the side of a fist."
    warrior:act(line, { target = cast.target })
    arms.strike(warrior, cast.target, tune.percent)
    momentum.gain(warrior, 1)
end)
