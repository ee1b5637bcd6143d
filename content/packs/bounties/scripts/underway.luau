--!strict
-- Watches where a player with a bounty goes. It is an effect, so that nobody else's steps cost anything.

local credit = require("scripts/credit")
local ledger = require("scripts/ledger")

on.move(function(event)
    credit.arrival(event.self)
    if not ledger.job(event.self) then
        event.self:remove_effect("on_bounty")
    end
end)
