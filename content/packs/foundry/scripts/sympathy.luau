--!strict
-- It mends any bell that is losing a fight beside it, itself included.

local notes = require("scripts/notes")

on.heartbeat(function(event)
    if event.self:has_mark("soothed") then
        return
    end
    for _, other in event.self:room():livings() do
        local is_bell = other:kind() == "monster" and notes.of(other) ~= nil
        if is_bell and #other:foes() > 0 and other:figure("hp") < other:figure("max_hp") - tune.base then
            event.self:mark("soothed", tune.seconds)
            event.self:act(
                if other == event.self
                    then "{Actor} feels sorry for itself, and it helps."
                    else "{Actor} has had just the same thing itself, and {target} is the better for it.",
                { target = other }
            )
            other:heal(tune.base + random(tune.spread))
            return
        end
    end
end)
