--!strict
-- There is a beast here for anyone who has yet to defeat it, whatever became of the last.

local night = require("scripts/story/night")
local orb = require("scripts/story/orb")

local function has_beast(room: Thing): boolean
    for _, living in room:livings() do
        if living:definition() == "summoners:fog_beast" then
            return true
        end
    end
    return false
end

on.enter(function(event)
    local room, player = event.self, event.who
    if night.step(player) ~= "beast" then
        return
    end
    if not has_beast(room) then
        room:act(
            "{magic}Time runs again.{/} The foot comes down on nobody, and heavy steps come this way. They sound "
                .. "a good deal smaller from this side of the door."
        )
        room:spawn("fog_beast")
    end
    night.show(
        player,
        if orb.is_summoner(player)
            then "Type `spells` to see what you can summon, then a spell's name, and then `order attack beast`."
            else "It can be hurt now. Type `kill beast`, and use whatever `spells` you have."
    )
end)
