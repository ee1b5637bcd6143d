--!strict

local kit = require("scripts/kit")

on.tick(function(event)
    local patient = event.self
    local _, wagon = patient:effect_power("sheltered")
    local is_whole = patient:figure("hp") >= patient:figure("max_hp")
        and patient:figure("sp") >= patient:figure("max_sp")
    if
        wagon
        and wagon:owner()
        and wagon:room() == patient:room()
        and not is_whole
        and wagon:spend(tune.cost)
    then
        patient:heal(
            math.ceil(patient:figure("max_hp") * kit.scale(wagon, "wagon_lore", tune.percent) / 100),
            tune.sp
        )
    else
        patient:remove_effect("sheltered")
    end
end)
