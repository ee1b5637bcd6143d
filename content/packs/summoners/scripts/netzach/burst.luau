--!strict

local kit = require("scripts/kit")

local function is_caught(victim: Thing): boolean
    return victim:is_alive()
        and victim:kind() ~= "player"
        and not victim:has_tag("bursts")
        and not victim:is_flying()
end

on.prepare(function(cast)
    if cast.unbidden and cast.caster:has_effect("burst_tunnelling") then
        return "It is lying in wait."
    end
    return if is_caught(cast.target) then nil else "A burst passes over players, fliers and other burstlings."
end)

on.cast(function(cast)
    local burstling = cast.caster
    local percent = kit.scale(burstling, "burst_lore", tune.percent)
    local damage, stray = kit.power(burstling, percent), kit.power(burstling, percent * tune.own_side / 100)
    for _, victim in kit.victims(burstling, nil, cast.target) do
        if is_caught(victim) then
            victim:harm(damage, { by = burstling, resist = "siege" })
        end
    end
    for _, ally in burstling:allies() do
        if is_caught(ally) then
            ally:harm(stray, { resist = "normal" })
        end
    end
    -- The same words as the spell's deed, so that both go on one line.
    burstling:dismiss("burst|bursts over friend and foe")
end)
