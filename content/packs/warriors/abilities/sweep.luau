--!strict

local arms = require("scripts/arms")
local attention = require("scripts/attention")
local momentum = require("scripts/momentum")

on.cast(function(cast)
    local warrior = cast.caster
    warrior:act("{Actor} {turn|turns} on one heel, and {clear|clears} a circle.")
    for _, foe in attention.attackers(warrior) do
        -- An answer to one stroke may have killed the warrior, or another foe.
        if warrior:is_alive() and foe:is_alive() then
            arms.strike(warrior, foe, tune.percent)
        end
    end
    momentum.gain(warrior, 1)
end)
