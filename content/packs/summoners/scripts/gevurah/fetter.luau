--!strict

local kit = require("scripts/kit")

on.cast(function(cast)
    local arbiter, victim = cast.caster, cast.target
    if victim:is_flying() then
        arbiter:tally("drag|drags {target} to the ground", victim)
    end
    arbiter:engage(victim)
    victim:give_effect("fettered", {
        seconds = kit.scale(arbiter, "fetter_lore", tune.seconds),
        power = kit.scale(arbiter, "fetter_lore", tune.slows),
    })
end)
