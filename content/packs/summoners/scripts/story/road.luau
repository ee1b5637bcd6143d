--!strict
-- Whoever comes back into the fog is taken to where they left off, and a helper to where their group has got.

local night = require("scripts/story/night")

local PLACES: { [string]: string } =
    { stand = "fog_breach", orb = "tiles", beast = "tiles", sunrise = "green" }

local function has_company_ahead(player: Thing): boolean
    for _, room in { "fog_breach", "tiles", "fog_battle" } do
        if #night.players(player:room_for(room)) > 0 then
            return true
        end
    end
    return false
end

on.enter(function(event)
    local player = event.who
    local step = night.step(player) or ""
    local place = PLACES[step]
    if place then
        night.show(player, "The night has kept your place.")
        night.send(player, place)
    elseif step == "done" and has_company_ahead(player) then
        night.show(player, "You know this night, and take the short way after your friends.")
        night.send(player, "tiles")
    end
end)
