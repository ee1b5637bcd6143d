--!strict
-- The orders and the slate.

local records = require("scripts/records")
local week = require("scripts/week")

local function readOrders(player: Thing)
    player:tell("Orders for this week:")
    week.announce(week.number(), player)
end

local function readSlate(player: Thing)
    local lines = records.slate()
    player:tell(
        if #lines == 0
            then "The slate was wiped on Monday, and is still clean."
            else "Most watches stood this week:"
    )
    for place, line in lines do
        player:tell(`  {place}. {line.name}: {line.watches}, {line.company}`)
    end
end

on.verb("orders", function(event)
    readOrders(event.who)
end)

on.verb("slate", function(event)
    readSlate(event.who)
end)

on.verb("read", function(event)
    local text = event.text:lower()
    if text:find("orders", 1, true) then
        readOrders(event.who)
    elseif text:find("slate", 1, true) then
        readSlate(event.who)
    else
        return false
    end
    return true
end)
