--!strict

local birth = require("scripts/birth")
local play = require("scripts/play")
local run = require("scripts/run")

for _, role in tables.roles do
    on.verb(role.name, function(event)
        local player = event.self
        if not run.open(player) then
            run.told = 0
            birth(player, role)
            if not player:quest("amulet") then
                player:exchange({ start = "amulet" })
            end
        end
        player:place(game.instance("depths", player:id()))
        play.carry_on()
    end)
end

play.keep_time(on)
