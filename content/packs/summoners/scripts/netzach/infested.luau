--!strict

local swarm = require("scripts/netzach/swarm")

on.die(function(event)
    local _, summoner = event.self:effect_power("infested")
    if summoner and summoner:is_alive() and summoner:rank("netzach") > 0 then
        swarm.add(summoner, "wispling", {})
    end
end)
