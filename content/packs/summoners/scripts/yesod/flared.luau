--!strict

on.magic(function(event)
    local damage, wagon = event.self:effect_power("flared")
    event.self:harm(damage or 0, { by = wagon, resist = "magic", returned = true })
end)
