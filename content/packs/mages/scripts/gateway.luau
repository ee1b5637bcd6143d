--!strict
-- The gate that the gate spell leaves.

local journeys = require("scripts/journeys")

local function enter(event: { self: Thing, who: Thing, text: string }): boolean?
    if event.text ~= "" and event.who:find(event.text) ~= event.self then
        return false
    end
    local to = journeys.marked(event.self, "leads_to")
    if to then
        journeys.go(event.who, to, "You step through the gate.")
    end
    return to ~= nil
end

on.verb("enter", enter)
