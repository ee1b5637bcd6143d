--!strict
-- A mage's globe throws no shadows, and so leaves the bogey nowhere to hide.

-- These are compared as text, since the guild may be switched off.
local GLOBES: { [string]: boolean } = { ["mages:light"] = true, ["mages:lastlight"] = true }

local function has_globe(room: Thing): boolean
    for _, living in room:livings() do
        for _, effect in living:effects() do
            if GLOBES[effect.id] then
                return true
            end
        end
    end
    return false
end

on.heartbeat(function(event)
    local bogey = event.self
    if not has_globe(bogey:room()) then
        bogey:remove_effect("shown_up")
    elseif not bogey:has_effect("shown_up") then
        bogey:give_effect("shown_up")
    end
end)
