--!strict
-- A deleted character leaves their clan, which passes to the next in rank if they led it. A renamed one stays.

local halls = require("clans/halls")
local parting = require("clans/parting")
local people = require("library/people")
local register = require("clans/register")
local words = require("base:library/words")

local function strike_off(clan: register.Clan, key: string)
    local roll = register.roll(clan)
    if #roll == 1 then
        parting.dissolve(clan)
        return
    end
    local kept = game.data(`talk:{clan.number}`) or {}
    for at = #kept, 1, -1 do
        if kept[at].by == key then
            table.remove(kept, at)
        end
    end
    parting.remove(clan, key)
    if roll[1] == key then
        clan.members[roll[2]] = register.LEADER
        register.notify(clan, nil, `{words.capital(roll[2])} now leads the clan.`)
    end
end

on.delete(function(event)
    local clan = register.of(event.name)
    if clan then
        strike_off(clan, event.name)
    end
    local old_halls: { number } = people.read(event.name).old_halls or {}
    for _, number in old_halls do
        for _, item in halls.goods(halls.room(number)) do
            item:destroy()
        end
    end
end)

on.rename(function(event)
    local function renamed(key: string?): any
        return if key == event.name then event.new_name else key
    end
    for _, clan in register.all() do
        clan.named_by, clan.motto_by = renamed(clan.named_by), renamed(clan.motto_by)
        clan.members[event.new_name], clan.members[event.name] = clan.members[event.name], nil
        for _, line in game.data(`talk:{clan.number}`) or {} do
            line.by = renamed(line.by)
        end
    end
end)
