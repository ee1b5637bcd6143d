--!strict
-- A monster tagged `unyielding` soon shakes off a hold, and then cannot be held for a while.

local LONGEST_HOLD = 4

on.start(function(event)
    if event.self:kind() == "monster" and event.self:has_tag("unyielding") then
        event.self:after(LONGEST_HOLD, "shake off")
        event.self:give_effect("wary")
    end
end)

on.timer("shake off", function(event)
    event.self:remove_effect("held")
end)

on.finish(function(event)
    event.self:cancel("shake off")
end)
