--!strict
-- Each of the Specimen's great efforts is spoilt by one climate. tune: rests (seconds), sp.

local climate = require("scripts/climate")

local SPOILT_BY: { [string]: string } = { basking = "shade", dusting = "cold", freezing = "hot" }

local function check(plant: Thing)
    plant:give_effect("checked")
    for _, foe in plant:foes() do
        if foe:kind() == "player" and foe:room() == plant:room() then
            foe:tell("It sheds a scent like the first day of the holidays, and your head clears.")
            foe:heal(0, tune.sp)
        end
    end
end

on.timer("weather", function(event)
    local plant = event.self
    local now = climate.of(plant:room())
    for effort, setting in SPOILT_BY do
        if
            now == setting
            and plant:has_mark(effort)
            and not plant:has_mark("resting")
            and plant:interrupt()
        then
            plant:unmark(effort)
            plant:mark("resting", tune.rests)
            check(plant)
        end
    end
end)

-- It looks just after a lever is pulled, since its next heartbeat might come too late.
for _, verb in { "stoke", "open", "draw", "lower", "pull" } do
    on.verb(verb, function(event)
        event.self:after(0.1, "weather")
        return false
    end)
end
