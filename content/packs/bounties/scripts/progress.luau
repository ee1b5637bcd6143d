--!strict
-- Watches every player for deeds that a bounty asks for.

local credit = require("scripts/credit")
local ledger = require("scripts/ledger")

on.kill(function(event)
    local victim = event.who
    -- Both the one who began the fight and the one who ended it hear of a kill, and it must count once.
    if victim:kind() ~= "monster" or victim:has_mark("counted") then
        return
    end
    victim:mark("counted")
    for _, member in event.self:group() do
        if member == event.self or (member:room() == victim:room() and member:is_alive()) then
            credit.kill(member, victim)
        end
    end
end)

on.login(function(event)
    ledger.withdraw_if_gone(event.self)
    if ledger.job(event.self) then
        event.self:act("You have a `bounty` in hand.", { to = "self" })
    end
end)
