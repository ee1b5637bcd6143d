--!strict

local kit = require("scripts/kit")

on.cast(function(cast)
    local wagon = cast.caster
    local healing = wagon:figure("sp") * kit.scale(wagon, "wagon_lore", tune.percent_of_sp) / 100
    for _, ally in wagon:allies() do
        ally:heal(healing)
    end
    -- The same words as the spell's deed, so that both go on one line.
    wagon:dismiss("burst|bursts into healing light")
end)
