--!strict
-- Hears of the deeds that happen outside this pack.

local boards = require("achievements/boards")
local deeds = require("achievements/deeds")

local FAR_APART = 5

local function credit_boss(boss: Thing, present: { Thing })
    local guilds, different = {}, 0
    for _, member in present do
        local guild = member:guild()
        if guild and not guilds[guild] then
            guilds[guild] = true
            different += 1
        end
    end
    for _, member in present do
        deeds.note(member, "bosses", boss:definition() or "")
        deeds.reach(member, "guilds", different)
    end
end

-- What was earned before this pack came is awarded without a word. `achievements` hands over its titles.
on.login(function(event)
    deeds.review(event.self, true)
end)

on.level(function(event)
    deeds.review(event.self)
end)

on.quest(function(event)
    if event.step == "done" then
        deeds.review(event.self)
    end
end)

on.kill(function(event)
    local player, victim = event.self, event.who
    if victim:kind() ~= "monster" then
        return
    end
    local room, present = victim:room(), {}
    deeds.add(player, "kills")
    deeds.reach(player, "rooms", player:rooms_seen())
    if victim:level() >= player:level() + FAR_APART then
        deeds.reach(player, "giant", 1)
    end
    if player:figure("hp") * 20 <= player:figure("max_hp") then
        deeds.reach(player, "whisker", 1)
    end
    for _, member in player:group() do
        if member == player or member:room() == room then
            table.insert(present, member)
        end
    end
    local area = room:id():match("^[^:]*") or ""
    for _, member in present do
        deeds.note(member, "areas", area)
        if #present > 1 then
            deeds.add(member, "together")
        end
    end
    if victim:phase() > 0 then
        credit_boss(victim, present)
    end
end)

on.delete(function(event)
    boards.strike(event.name)
end)

on.die(function(event)
    local killer = event.by
    deeds.add(event.self, "deaths")
    if killer and killer:kind() == "monster" and killer:level() + FAR_APART <= event.self:level() then
        deeds.reach(event.self, "humbled", 1)
    end
end)
