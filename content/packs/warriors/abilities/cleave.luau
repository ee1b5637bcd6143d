--!strict

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

on.cast(function(cast)
    local warrior, foe = cast.caster, cast.target
    local beside: Thing? = nil
    for _, other in warrior:foes() do
        if other ~= foe then
            beside = other
            break
        end
    end
    warrior:act("{Actor} {cleave|cleaves} into {target} from the shoulder.", { target = foe })
    arms.strike(warrior, foe, tune.percent)
    if beside and beside:is_alive() and warrior:is_alive() then
        warrior:act("The stroke carries on into {target}.", { target = beside })
        arms.strike(warrior, beside, tune.percent * tune.carries / 100)
    end
    momentum.gain(warrior, 1)
end)
