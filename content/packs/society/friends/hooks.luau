--!strict
-- A quiet line for friends when someone comes or goes.

local bonds = require("friends/bonds")
local people = require("library/people")
local text = require("library/text")

local function mention(player: Thing, template: string)
    local name = player:name()
    for _, key in bonds.of(people.key(player)) do
        local friend = game.player(key)
        if friend and friend:notices(player) and not friend:ignores(name) and not player:ignores(key) then
            text.show(friend, template, { who = name }, "quiet")
        end
    end
end

on.login(function(event)
    mention(event.self, "Your friend {who} has come in.")
end)

on.logout(function(event)
    mention(event.self, "Your friend {who} has gone home.")
end)

on.delete(function(event)
    for _, key in table.clone(bonds.of(event.name)) do
        bonds.cut(event.name, key)
    end
end)

on.rename(function(event)
    for _, key in bonds.of(event.name) do
        bonds.rename(key, event.name, event.new_name)
    end
end)
