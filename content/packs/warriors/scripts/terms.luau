--!strict
-- What an ability asks of its user, before anything is paid.

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

type Terms = { momentum: number?, shield: boolean?, when: string? }
local terms: Terms = tune :: any

on.prepare(function(cast): string?
    local warrior = cast.caster
    local isFighting = #warrior:foes() > 0
    if terms.when == "calm" and isFighting then
        return "Not in the middle of a fight."
    elseif terms.when == "fighting" and not isFighting then
        return "That is for the middle of a fight, and you are not in one."
    elseif terms.shield and not arms.hasShield(warrior) then
        return "For that you must wear a shield."
    elseif terms.momentum and momentum.of(warrior) < terms.momentum then
        return `That takes {terms.momentum} momentum, and you have {momentum.of(warrior)}. Each 'hew' builds it.`
    end
    return nil
end)
