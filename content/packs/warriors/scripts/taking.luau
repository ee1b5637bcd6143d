--!strict
-- Changes the harm that the bearer takes. The power of `tune.effect` is the percentage added.

on.before_harm(function(event)
    local power = event.self:effect_power(tune.effect) or 0
    return math.round(event.amount * (100 + power) / 100)
end)
