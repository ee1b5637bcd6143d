--!strict
-- The ink cap is at its ease only in the dark.

on.heartbeat(function(event)
    local fungus = event.self
    local due, undue = "shrouded", "exposed"
    if fungus:room():is_lit() then
        due, undue = undue, due
    end
    fungus:remove_effect(undue)
    if not fungus:has_effect(due) then
        fungus:give_effect(due)
    end
end)
