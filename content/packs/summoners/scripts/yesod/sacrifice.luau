--!strict

local kit = require("scripts/kit")

on.cast(function(cast)
    local wagon = cast.caster
    local healing = wagon:figure("sp") * kit.scale(wagon, "wagon_lore", tune.percent_of_sp) / 100
    for _, ally in wagon:allies() do
        ally:heal(healing)
    end
    wagon:dismiss("are|is gone")
end)
