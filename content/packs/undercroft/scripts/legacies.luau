--!strict
-- Choosing a legacy. What is owed keeps until it is claimed.

local words = require("base:library/words")

on.verb("claim", function(event)
    local heir = event.who
    local owed: number = heir:get("legacies", 0)
    local legacy = words.choose(tables.legacies.rows, event.text)
    if not legacy then
        heir:tell("Mrs Delve reads from the will. Each needs level 17.")
        for _, row in tables.legacies.rows do
            heir:act("  `claim " .. row.name .. "`: " .. row.note, { to = "self" })
        end
        heir:tell(`Legacies owed to you: {owed}.`)
    elseif owed == 0 then
        heir:tell("Nothing is owed to you. It is usual to bury him first.")
    else
        local isGiven, why = heir:exchange({ give = { legacy.item } })
        if isGiven then
            heir:set("legacies", owed - 1)
        else
            heir:tell(why or "You cannot take it just now.")
        end
    end
end)
