--!strict

local arms = require("scripts/arms")

on.cast(function(cast)
    local warrior, foe = cast.caster, cast.target
    warrior:act("{Actor} {cut|cuts} low, at whatever {target} {target:get|gets} about on.", { target = foe })
    arms.strike(warrior, foe, tune.percent)
    if foe:is_alive() then
        foe:give_effect("hamstrung", { power = tune.slower, seconds = tune.seconds })
    end
end)
