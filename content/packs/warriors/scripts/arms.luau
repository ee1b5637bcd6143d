--!strict
-- What a warrior holds, and how hard it lands.

local arms = {}

function arms.hasShield(warrior: Thing): boolean
    for _, item in warrior:contents() do
        if item:slot() == "shield" and item:is_in_use() then
            return true
        end
    end
    return false
end

-- The engine adds these to ordinary blows, and abilities should keep step with those.
local function vigour(warrior: Thing): number
    local percent = 100
    for _, effect in { "bulwark", "fury", "warcry" } do
        percent += warrior:effect_power(effect) or 0
    end
    return percent
end

-- Deals a percentage of the warrior's might, which armour resists.
function arms.strike(warrior: Thing, foe: Thing, percent: number)
    local might = warrior:figure("wc") + warrior:figure("str")
    local luck = 100 - tables.drill.swing + random(2 * tables.drill.swing + 1)
    local amount = might * (percent / 100) * (vigour(warrior) / 100) * (luck / 100)
    foe:harm(math.max(1, math.round(amount)), { by = warrior, resist = "blow" })
end

return arms
