--!strict

local arms = require("scripts/arms")
local momentum = require("scripts/momentum")

local function stance(warrior: Thing): string
    for _, name in { "bulwark", "fury", "poise" } do
        if warrior:has_effect(name) then
            return name
        end
    end
    return "steady"
end

local function shield(warrior: Thing): string
    if not arms.hasShield(warrior) then
        return "You have no shield on."
    elseif warrior:has_effect("fury") then
        return "You are too furious to use your shield."
    end
    local odds = if warrior:has_effect("bulwark") then tables.drill.block_in_bulwark else tables.drill.block
    return `Your shield stops {odds} blows in 100.`
end

on.cast(function(cast)
    local warrior = cast.caster
    local might = warrior:figure("wc") + warrior:figure("str")
    warrior:tell(
        `Stance: {stance(warrior)}. Momentum: {momentum.of(warrior)} of {tables.drill.most}. Might: {might}.`
    )
    warrior:tell(shield(warrior))
    for _, friend in warrior:allies() do
        for _, foe in friend:foes() do
            if friend ~= warrior and foe:foes()[1] == friend then
                foe:act(
                    "{Actor} {are|is} going for {target}!",
                    { to = warrior, target = friend, style = "danger" }
                )
            end
        end
    end
end)
