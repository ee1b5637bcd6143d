--!strict
-- Summons cannot read a warning, so they are caught whenever their summoner is.

local kit = require("scripts/kit")

on.start(function(event)
    local summoner = event.self
    local summons = kit.beside(summoner)
    if #summons == 0 then
        return
    end
    summoner:tell("Your summons take their cue from you, and are caught too.")
    local foe = summoner:enemies()[1]
    for _, summon in summons do
        if summon:is_alive() then
            summon:harm(
                math.ceil(summon:figure("max_hp") * tune.percent / 100),
                { by = foe, resist = "pure" }
            )
        end
    end
end)
