--!strict
-- The wrong colour over a ship turns the neighbours on her hands, and the right one cheers them.

local colours = require("scripts/colours")

-- From the stern, this covers the ship's own three decks and no other of her colour.
local REACH = 2
local TANGLED_SECONDS = 30

on.verb("hoist", function(event)
    local who, own = event.who, colours.of(event.self)
    local flag = colours.named(event.text)
    if not flag or flag == "white" then
        who:act("You can `hoist red` or `hoist blue`.", { to = "self" })
        return
    end
    if who:has_mark("hoisted_lately") then
        who:tell("The halyard is still in a tangle from your last signal.")
        return
    end
    who:act("{Actor} {run|runs} up the {flag} flag.", { values = { flag = flag } })
    if flag == own then
        event.self:tell("It is the ship's own. Her hands give three cheers, and look fitter than they did.")
    else
        event.self:tell(
            "Next door they cheer the capture, and collect things to throw at anyone who resists."
        )
        who:mark("hoisted_lately", TANGLED_SECONDS)
        who:mark("false_colours")
    end
    for _, hand in colours.hands(event.self, REACH, own) do
        hand:give_effect(if flag == own then "heartened" else "pelted")
    end
end)
