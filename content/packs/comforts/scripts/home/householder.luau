--!strict
-- What a home needs to know of its owner's life.

local deeds = require("scripts/home/deeds")
local interior = require("scripts/home/interior")
local trophies = require("scripts/home/trophies")

on.kill(function(event)
    trophies.note(event.self, event.who)
end)

-- Nobody can ask whether an absent player is muted, so it is noted as they go.
on.logout(function(event)
    local _, deed = deeds.home_of(event.self)
    if deed then
        deed.hushed = not event.self:may_speak()
    end
end)

on.delete(function(event)
    local home = deeds.address(event.name)
    if home then
        deeds.clear(home)
    end
end)

on.rename(function(event)
    local home = deeds.move(event.name, event.new_name)
    local deed = home and deeds.of(home)
    if home and deed then
        interior.redecorate(home, deed)
    end
end)
