--!strict
-- A plant that feels its house's climate. tune: loves and hates (climates), and crop (an item).

local climate = require("scripts/climate")

local SUFFERING: { [string]: string } = { hot = "wilted", cold = "frosted", shade = "blanched" }

local function keep(plant: Thing, effect: string, is_due: boolean)
    if not is_due then
        plant:remove_effect(effect)
    elseif not plant:has_effect(effect) then
        plant:give_effect(effect)
    end
end

on.heartbeat(function(event)
    local now = climate.of(event.self:room())
    keep(event.self, "thriving", now == tune.loves)
    keep(event.self, SUFFERING[tune.hates], now == tune.hates)
end)

-- A crop is pay for the harder fight, so changing the weather for the last blow earns none.
on.harmed(function(event)
    if climate.of(event.self:room()) ~= tune.loves then
        event.self:mark("bruised", 180)
    end
end)

on.die(function(event)
    local plant = event.self
    if climate.of(plant:room()) == tune.loves and not plant:has_mark("bruised") then
        plant:act(
            "{Actor} was in full bearing, and leaves {a item}.",
            { item = plant:create(tune.crop), style = "good" }
        )
    end
end)
