--!strict

local court = require("scripts/gevurah/court")

on.harmed(function(event)
    local arbiter, striker = event.self, event.by
    if striker and event.blow and not event.returned and striker:is_alive() then
        local damage = arbiter:effect_power("repaying")
        striker:harm(damage or 0, { by = arbiter, resist = "magic", returned = true })
        court.close_case(arbiter, striker)
    end
end)
