--!strict

local burr = require("scripts/netzach/burr")

on.tick(function(event)
    local wearer = event.self
    local enemy = wearer:opponent()
    if
        enemy
        and not enemy:has_effect("infested")
        and enemy:room() == wearer:room()
        and wearer:rank("netzach") > 0
        and not wearer:get("infests_by_hand", false)
        and wearer:may_harm(enemy)
    then
        burr.stick(wearer, enemy)
    end
end)
