--!strict

on.tick(function(event)
    local _, asp = event.self:effect_power("asp_venom")
    local damage = event.power // 100 + (if chance(event.power % 100) then 1 else 0)
    if asp and damage > 0 then
        event.self:harm(damage, { by = asp, resist = "magic", returned = true })
    end
end)
