--!strict
-- For a monster that the water helps or hinders. tune: low and high (the effect that it has at each, if any).

local water = require("scripts/water")

local function feel_water(monster: Thing)
    local height = water.height(monster:room())
    local effects: { [string]: string } = tune :: any
    for _, when in { "low", "high" } do
        local effect = effects[when]
        if effect and when ~= height then
            monster:remove_effect(effect)
        elseif effect and not monster:has_effect(effect) then
            monster:give_effect(effect)
        end
    end
end

on.heartbeat(function(event)
    feel_water(event.self)
end)

on.fight(function(event)
    feel_water(event.self)
end)
