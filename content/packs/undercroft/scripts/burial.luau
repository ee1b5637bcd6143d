--!strict
-- The end of the funeral.

local party = require("scripts/party")

local SCENE = [[
You let him down among the roots. A tall figure is sitting on the milestone, running one finger down a ledger.
{speech}"Taper, J.,"{/} says Death, and looks at the figure for some time. {speech}"Punctual."{/}
{speech}"I had a lift,"{/} says John Taper. He knocks out his pipe, lies back, and for once has nothing to add.]]

on.verb("bury", function(event)
    local grave = event.self
    local taper = party.coffin(grave)
    if not taper then
        event.who:tell("It is done, and done nicely.")
        return
    elseif taper:room() ~= grave then
        event.who:tell(`It is usual to bring the deceased. You left him here: {taper:room():name()}.`)
        return
    end
    event.who:act(SCENE, { to = "room" })
    taper:destroy()
    for _, player in party.sharing(grave) do
        player:remove_effect("bearing")
        -- Someone who came late has carried their share by now.
        player:exchange({ start = "late" })
        player:exchange({ advance = "late/lift" })
        if player:exchange({ advance = "late/bury" }) then
            player:set("legacies", player:get("legacies", 0) + 1)
        else
            player:tell("You are in today's will already. There will be another tomorrow.")
        end
    end
end)
