--!strict
-- `stage omega POINTS` sets one's own meter, and `stage storm ID` grants a storm for this battle.

local hooks = require("base:library/hooks")
local meter = require("scripts/omega/meter")
local scenes = require("scripts/staging")

function scenes.omega(call: any, text: string): any
    local points = call.fighter and tonumber(text:match("^%d+$") or "")
    if points then
        meter.set(call.fighter, points)
    end
    return points
end

function scenes.storm(call: any, text: string): any
    local is_known = call.fighter and (tables.storms :: any)[text]
    if is_known then
        call.fighter.staged_storm = text
    end
    return is_known
end

hooks.add("omega_storms", function(ids: { string }, fighter: any)
    if fighter.staged_storm then
        table.insert(ids, fighter.staged_storm)
    end
end)

return true
