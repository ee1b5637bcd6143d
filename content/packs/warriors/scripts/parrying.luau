--!strict
-- Poise turns some ordinary blows, and answers them.

local arms = require("scripts/arms")

on.before_struck(function(event): string?
    local warrior = event.self
    local isAble = warrior:weapon() and not arms.hasShield(warrior) and not warrior:has_effect("held")
    if not isAble or not chance(tables.drill.parry) then
        return nil
    end
    -- The answer comes a moment later, so that two duellists cannot parry each other without end.
    warrior:after(0.2, "riposte", event.by:id())
    return "The blow is parried."
end)

on.timer("riposte", function(event)
    local warrior, foe = event.self, game.thing(event.data)
    if foe and table.find(warrior:foes(), foe) and not warrior:has_effect("held") then
        warrior:act("{Actor} {answer|answers} {target} along the same line.", { target = foe })
        warrior:strike(foe)
    end
end)
