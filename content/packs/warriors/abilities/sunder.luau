--!strict

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

on.cast(function(cast)
    local warrior, foe = cast.caster, cast.target
    local points = momentum.spend(warrior)
    warrior:act(
        "{Actor} {break|breaks} {target's} guard wide open. Spells, now!",
        { target = foe, style = "good" }
    )
    arms.strike(warrior, foe, points * tune.percent_a_point)
    if foe:is_alive() then
        foe:give_effect(
            "sundered",
            { by = warrior, power = tune.percent, seconds = points * tune.seconds_a_point }
        )
    end
end)
