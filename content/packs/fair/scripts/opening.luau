--!strict
-- When this monster's big blow comes to nothing, a foe with the right stamp has it off balance and wins a ticket.
-- Its one attack must be a wind-up of 6 seconds, with `once = "swing"` and `lasts = "30s"`. tune: stamp (a mark).

local JUST_AFTER_THE_BLOW = 6.1
local COOLDOWN = 30

on.heartbeat(function(event)
    local monster = event.self
    if monster:has_mark("swing") and not monster:has_mark("watched") then
        monster:mark("watched", COOLDOWN)
        monster:after(JUST_AFTER_THE_BLOW, "missed")
    end
end)

-- A blow that lands begins its cooldown again.
on.magic(function(event)
    event.self:cancel("missed")
    event.self:mark("watched", COOLDOWN)
end)

on.fight_end(function(event)
    event.self:cancel("missed")
end)

on.timer("missed", function(event)
    local monster = event.self
    -- Each monster pays once, so that a fight cannot be drawn out for tickets.
    local pays = not monster:has_mark("paid")
    for _, foe in monster:foes() do
        if foe:kind() ~= "player" then
            continue
        end
        if foe:has_mark(tune.stamp) then
            monster:give_effect("off_balance")
            if pays then
                monster:mark("paid")
                foe:act("There is a patter of applause, and somebody throws you a ticket.", { to = "self" })
                foe:exchange({ give = { "ticket" } })
            end
        elseif not foe:has_mark("told_of_stamps") then
            foe:mark("told_of_stamps", 600)
            foe:act("With the right stamp, that would have won a ticket. `play` the games on the midway.", {
                to = "self",
            })
        end
    end
end)
