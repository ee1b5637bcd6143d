--!strict

local kit = require("scripts/kit")
local moves = require("scripts/chesed/moves")

-- The ally that the hart's enemy is striking, or else the hart.
local function most_exposed(hart: Thing): Thing
    local enemy = hart:opponent()
    local struck = enemy and enemy:foes()[1]
    return if struck and hart:is_ally(struck) and struck:room() == hart:room() then struck else hart
end

on.cast(function(cast)
    local hart = cast.caster
    local bearer = if cast.text == "" then most_exposed(hart) else cast.target
    local stops, flash = kit.scale(hart, "ward_lore", tune.stops), moves.amount(hart, "ward_lore", tune.flash)
    bearer:give_effect("hart_warded", { seconds = tune.seconds, power = stops })
    bearer:give_effect("hart_flash", { seconds = tune.seconds, power = flash, by = hart })
    if bearer ~= hart then
        hart:tally("lay|lays it on {target}", bearer)
    end
    local others, share = moves.bystanders(hart, bearer)
    for _, ally in others do
        if (ally:effect_power("hart_warded") or 0) <= stops * share then
            ally:give_effect("hart_warded", { seconds = tune.seconds, power = stops * share })
        end
    end
end)
