--!strict
-- The ways of leaving a night that are not a step: a fall, a logout, a deletion and a new name.

local duty = require("scripts/duty")
local night = require("scripts/night")
local records = require("scripts/records")
local watch = require("scripts/watch")
local words = require("base:library/words")

on.afterlife(function(event)
    local player = event.self
    if not player:room():has_tag("on_watch") then
        return false
    end
    player:act("A long hook comes up through the trap, and takes {actor} by the collar.")
    watch.sendDown(player)
    player:restore("hp", player:figure("max_hp") // 2)
    return true
end)

-- A night goes on through a restart, but does not wait for someone who has left the game.
on.login(function(event)
    local player = event.self
    local own, lamp = duty.of(player), night.lamp(player:room())
    if own and lamp then
        local state = night.of(lamp)
        if own.serial == state.serial and own.watch == state.watch and own.isFighting == state.isFighting then
            return
        end
    end
    if lamp then
        watch.sendDown(player)
    else
        duty.finish(player)
    end
end)

on.delete(function(event)
    records.rubOut(event.name)
    game.forget_scores("alone", event.name)
    game.forget_scores("together", event.name)
end)

on.rename(function(event)
    for _, line in records.slate() do
        if line.name:lower() == event.name then
            line.name = words.capital(event.new_name)
        end
    end
end)
