--!strict

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

on.cast(function(cast)
    local warrior = cast.caster
    local points = momentum.spend(warrior)
    local line = if points == tables.drill.most
        then "{Actor} {wallop|wallops} {target} with everything from the boots up."
        else "{Actor} {wallop|wallops} {target}."
    warrior:act(line, { target = cast.target, style = "bold" })
    arms.strike(warrior, cast.target, points * tune.percent_a_point)
end)
