--!strict

local birth = require("scripts/birth")
local dice = require("base:library/dice")
local identity = require("scripts/interface/identity")
local play = require("scripts/play")
local run = require("scripts/run")

local function begin(player: Thing, role: any)
    if not run.open(player) then
        run.told = 0
        birth(player, role)
    end
    player:move_to(game.instance("depths", player:id()))
    play.carry_on()
end

for _, role in tables.roles do
    on.verb(role.name, function(event)
        begin(event.self, role)
    end)
end

on.verb("begin", function(event)
    begin(event.self, identity.favourite_role(event.self) or dice.pick(tables.roles))
end)

on.verb("leave", function(event)
    event.self:move_to(game.room("ruins"))
end)

on.timer("carry_on", play.resume)
