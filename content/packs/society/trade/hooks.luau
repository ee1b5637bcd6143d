--!strict
-- No trade outlasts a visit, so that nobody comes back to an acceptance that they have forgotten.

local offers = require("trade/offers")

local function call_off(player: Thing)
    if player:data("offer") then
        offers.close(player, "The trade is off. Nothing has changed hands.")
    end
end

on.login(function(event)
    call_off(event.self)
end)

on.logout(function(event)
    call_off(event.self)
end)
