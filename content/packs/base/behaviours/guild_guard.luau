--!strict
-- For a monster that lets only some players take an exit. tune: room (its post), exit, admits (a list of guilds as
-- `pack:id`, which need not be loaded, or "none" for players who have no guild).

local function is_admitted(player: Thing): boolean
    return table.find(tune.admits, player:guild() or "none") ~= nil
end

on.before_leave(function(event)
    local guard, who = event.self, event.who
    if
        event.direction == tune.exit
        and guard:room() == guard:room_for(tune.room)
        and who:kind() == "player"
        and guard:notices(who)
        and not guard:spares(who)
        and not is_admitted(who)
    then
        return "A guard steps in front of you. You may not go in there."
    end
    return nil
end)
