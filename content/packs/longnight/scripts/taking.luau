--!strict
-- A boon that changes the harm that its bearer takes, once for each time that it was chosen.

on.before_harm(function(event)
    local times = event.self:effect_power(tune.effect) or 0
    return math.round(event.amount * (tune.percent / 100) ^ times)
end)
