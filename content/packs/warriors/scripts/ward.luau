--!strict
-- What is meant for a guarded friend falls on the warrior.

local attention = require("scripts/attention")

local function guardian(friend: Thing, foe: Thing?): Thing?
    local _, warrior = friend:effect_power("guarded")
    if not warrior or not foe or not attention.canTurn(foe) then
        return nil
    end
    local isAble = warrior:is_alive() and not warrior:has_effect("held") and warrior:has_effect("guarding")
    local isAtHand = warrior:room() == friend:room() and warrior:is_ally(friend)
    return if isAble and isAtHand and foe:may_harm(warrior) then warrior else nil
end

on.before_struck(function(event): string?
    local foe = event.by
    local warrior = guardian(event.self, foe)
    if not warrior then
        return nil
    end
    warrior:act("{Actor} {step|steps} in front of {target}.", { target = event.self, style = "good" })
    -- Otherwise the monster's grudge against this friend would send it straight back.
    foe:remove_effect("goaded")
    foe:face(warrior)
    foe:strike(warrior)
    return "The blow never reaches you."
end)

on.before_harm(function(event)
    local warrior = guardian(event.self, event.by)
    local share = event.amount * (event.self:effect_power("guarded") or 0) // 100
    if not warrior or share == 0 then
        return event.amount
    end
    warrior:act("{Actor} {take|takes} the brunt of it for {target}.", { target = event.self, style = "good" })
    warrior:harm(share, { by = event.by, resist = event.resist, returned = true })
    return event.amount - share
end)
