--!strict
-- Any member's shield stops some ordinary blows.

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

on.before_struck(function(event): string?
    local warrior = event.self
    local odds = if warrior:has_effect("bulwark") then tables.drill.block_in_bulwark else tables.drill.block
    local isAble = arms.hasShield(warrior)
        and not warrior:has_effect("fury")
        and not warrior:has_effect("held")
    if not isAble or not chance(odds) then
        return nil
    end
    momentum.gain(warrior, 1)
    return "The blow bangs off a shield."
end)
