--!strict

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

on.prepare(function(cast)
    local isFailing = cast.target:figure("hp") * 100 <= cast.target:figure("max_hp") * tune.below
    return if isFailing then nil else "There is too much fight left in that one."
end)

on.cast(function(cast)
    local warrior, foe = cast.caster, cast.target
    warrior:act(
        "{Actor} {see|sees} how this ends, and {show|shows} {target}.",
        { target = foe, style = "bold" }
    )
    arms.strike(warrior, foe, momentum.spend(warrior) * tune.percent_a_point)
    if not foe:is_alive() then
        momentum.gain(warrior, tune.kept)
    end
end)
