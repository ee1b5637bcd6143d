--!strict
-- A wind-up is aimed at every player in the room, but spares those who have no part in any fight.

local MARK, SECONDS = "onlooker", 3

local function sort(who: Thing)
    if who:kind() ~= "player" then
        return
    elseif who:opponent() then
        who:unmark(MARK)
    else
        who:mark(MARK, SECONDS)
    end
end

on.heartbeat(function(event)
    if #event.self:foes() > 0 then
        for _, living in event.self:room():livings() do
            sort(living)
        end
    end
end)

on.enter(function(event)
    if #event.self:foes() > 0 then
        sort(event.who)
    end
end)
