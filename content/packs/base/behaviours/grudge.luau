--!strict
-- For a monster that attacks on sight whoever it has fought, until it has killed them.
-- tune: tracks (whether it also goes after one who leaves).

local prey = require("base:library/prey")

local MOST_REMEMBERED = 20

local function place_of(monster: Thing, player: Thing): number?
    return table.find(monster:get("enemies", {}) :: { string }, player:id())
end

on.fight(function(event)
    local monster, enemy = event.self, event.who:owner() or event.who
    if enemy:kind() == "player" and not place_of(monster, enemy) then
        local enemies: { string } = monster:data("enemies", {})
        table.insert(enemies, enemy:id())
        if #enemies > MOST_REMEMBERED then
            table.remove(enemies, 1)
        end
    end
end)

on.kill(function(event)
    local place = place_of(event.self, event.who)
    if place then
        table.remove(event.self:data("enemies", {}) :: { string }, place)
    end
end)

on.heartbeat(function(event)
    prey.attack(event.self, function(player)
        return place_of(event.self, player) ~= nil
    end)
end)

if tune and tune.tracks then
    on.leave(function(event)
        if event.how ~= "magic" and place_of(event.self, event.who) then
            event.who:lure(event.self)
        end
    end)
end
