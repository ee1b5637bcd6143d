--!strict
-- There is a beast here for anyone who has yet to defeat it, whatever became of the last.

local coach = require("scripts/story/coach")
local night = require("scripts/story/night")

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
    coach.begin(player)
end)
