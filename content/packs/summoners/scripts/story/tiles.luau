--!strict

local night = require("scripts/story/night")
local orb = require("scripts/story/orb")

on.enter(function(event)
    local player = event.who
    local step = night.step(player)
    if step == "stand" then
        night.show(
            player,
            "The hooded man says: {speech}That was brave, and no use at all. I have something that will be.{/}"
        )
        night.finish(player, "stand")
    elseif step == "orb" and orb.is_summoner(player) then
        orb.ask_next(player)
    elseif step == "orb" then
        night.show(player, "The hooded man is still waiting for you to `take orb`.")
    elseif step == "beast" then
        player:heal(player:figure("max_hp"), player:figure("max_sp"))
        night.show(
            player,
            "The hooded man dusts you down, and you are as good as new. The `door` is still open."
        )
    end
end)

for _, verb in { "take", "get", "touch", "accept" } do
    on.verb(verb, function(event)
        local words = event.text:lower()
        if not (words:find("orb") or words:find("sephirot")) then
            return false
        end
        orb.offer(event.who)
        return true
    end)
end
