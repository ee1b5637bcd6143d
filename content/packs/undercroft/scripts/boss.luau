--!strict
-- A boss keeps its room and its time, recovers if it is left alone, and pays each of the party once a day.

local party = require("scripts/party")

local NOTICE = 30
local PEPPERMINT_PERCENT = 45
-- It is short of a day, so that a group can meet at the same hour each evening.
local PAY_AGAIN = 20 * 60 * 60

on.before_leave(function(event): string?
    return if event.who == event.self then "It will not be moved." else nil
end)

on.fight(function(event)
    if not event.self:get("is_timed", false) then
        event.self:set("is_timed", true)
        event.self:after(tune.seconds - NOTICE, "warning")
        event.self:after(tune.seconds, "overdue")
    end
end)

on.timer("warning", function(event)
    event.self:act(tune.warning, { style = "danger" })
end)

on.timer("overdue", function(event)
    event.self:act(tune.overdue, { style = "danger" })
    event.self:give_effect("overdue")
end)

-- Nobody's points would last so long a fight, so it pays to bring the coffin in.
on.phase(function(event)
    local room = event.self:room()
    for _, taper in room:livings() do
        if taper:definition() == "undercroft:taper" then
            taper:act("{Actor} hands round the peppermints, and your head clears.", { style = "good" })
            for _, player in party.playersIn(room) do
                player:restore("sp", player:figure("max_sp") * PEPPERMINT_PERCENT // 100)
            end
        end
    end
end)

on.fight_end(function(event)
    local boss = event.self
    if boss:is_alive() then
        boss:set("is_timed", false)
        boss:cancel("warning")
        boss:cancel("overdue")
        boss:remove_effect("overdue")
        boss:heal(boss:figure("max_hp"))
    end
end)

on.die(function(event)
    local room = event.self:room()
    room:tell(tune.last_words)
    for _, one in room:livings() do
        if one:has_tag("attendant") then
            one:act("{Actor} has no more reason to stay.")
            one:destroy()
        end
    end
    for _, player in party.sharing(room) do
        if player:has_mark(tune.mark) then
            player:tell("You have had your fee for this one today.")
        else
            player:mark(tune.mark, PAY_AGAIN)
            player:exchange({ xp = tune.xp, coins = tune.coins })
        end
    end
    -- Its last words have disposed of the body.
    event.self:destroy()
end)
