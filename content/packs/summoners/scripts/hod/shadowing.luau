--!strict
-- The effect's giver is the one who is followed.

-- A player can shake it off in a realm, and a stranger behind any door.
local function can_follow(owl: Thing, mark: Thing): boolean
    return mark:kind() ~= "player" or (not mark:realm() and (owl:is_ally(mark) or owl:distance(mark) ~= nil))
end

on.tick(function(event)
    local owl = event.self
    local _, mark = owl:effect_power("shadowing")
    if not mark or not mark:is_alive() or not can_follow(owl, mark) then
        owl:remove_effect("shadowing")
    elseif mark:room() ~= owl:room() then
        owl:move_to(mark:room())
    end
end)
