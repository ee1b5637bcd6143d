--!strict
-- A ship's bell sets the other colour arguing on the decks alongside.

local colours = require("scripts/colours")

-- From the bows, this covers all three decks of each neighbour.
local REACH = 3
local QUIET_SECONDS = 60

on.verb("ring", function(event)
    local who = event.who
    if who:has_mark("rang_lately") then
        who:tell("They are still hoarse from the last time. Give them a minute.")
        return
    end
    who:mark("rang_lately", QUIET_SECONDS)
    who:act('{Actor} {ring|rings} the bell. From alongside comes a howl of "It is NOT!"')
    local hands = colours.hands(event.self, REACH, colours.rival(colours.of(event.self)))
    for _, hand in hands do
        hand:give_effect("disputing")
        hand:spare(who)
        hand:act("{Actor} goes to the rail to shout the right time, and forgets to look behind.")
    end
    if #hands > 0 then
        who:tell("The neighbours are lining the rail with their watches out, and their backs to the deck.")
    end
    who:mark("rang_bell")
end)
