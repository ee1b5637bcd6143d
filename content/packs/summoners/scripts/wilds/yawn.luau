--!strict
-- A yawn is catching.

local kit = require("scripts/kit")

on.start(function(event)
    local summons = kit.beside(event.self)
    if #summons > 0 then
        event.self:tell("Your summons see you yawn, and lie down where they are.")
    end
    for _, summon in summons do
        summon:give_effect("asleep")
    end
end)
