--!strict
-- `unfriend NAME` works whether they are on or not.

local bonds = require("friends/bonds")
local people = require("library/people")
local words = require("base:library/words")

on.command(function(event)
    local key, other = people.key(event.who), words.trimmed(event.text):lower()
    if table.find(bonds.of(key), other) then
        bonds.cut(key, other)
        event.who:tell(`You and {words.capital(other)} are no longer friends.`)
    else
        event.who:tell("You have no friend of that name.")
    end
end)
