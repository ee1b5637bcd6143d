--!strict
-- The coffin and its other bearer go where this bearer walks.

local party = require("scripts/party")

local function arrive(taper: Thing, room: Thing)
    taper:move_to(room)
    if room:has_tag("place_of_power") then
        taper:set("stone", room:definition())
    end
    local name = (room:definition() or ""):match(":(.+)$") or ""
    local seen = taper:data("seen", {})
    if seen[name] then
        return
    end
    seen[name] = true
    for _, one in room:livings() do
        if one:kind() == "monster" and one ~= taper and not one:owner() and not one:has_tag("boss") then
            one:give_effect("respectful")
        end
    end
    local remark = (tables.remarks :: any)[name]
    if remark then
        taper:act(`\{Actor} says: \{speech}{remark}\{/}`)
    end
end

on.move(function(event)
    local bearer, room = event.self, event.self:room()
    local taper = if event.from:has_tag("undercroft") then party.coffin(event.from) else nil
    -- The second bearer is brought along after the coffin.
    if taper and taper:room() == room then
        return
    end
    local partner = party.other(event.from, "bearing", bearer)
    local canGo = event.how == "walk" and room:has_tag("procession")
    if taper and partner and canGo and #partner:foes() == 0 then
        arrive(taper, room)
        partner:move_to(room)
    else
        bearer:remove_effect("bearing")
        bearer:tell("You have let go of the coffin, which stays behind.")
    end
end)
