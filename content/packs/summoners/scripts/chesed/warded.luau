--!strict

on.before_harm(function(event)
    local stops = event.self:effect_power("hart_warded") or 0
    return math.round(event.amount * (100 - stops) / 100)
end)
