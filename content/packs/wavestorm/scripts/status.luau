--!strict
-- The script of every status. A fighter's copy of its effects follows them, however they come and go.

local field = require("scripts/battle/field")
local statuses = require("scripts/battle/statuses")

local function refresh(event: any)
    local fighter = field.fighter_of(event.self)
    if fighter then
        statuses.refresh(fighter)
    end
end

on.start(refresh)
on.finish(refresh)
