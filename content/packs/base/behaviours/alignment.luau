--!strict
-- For a daemon. Each kill moves a player a sixteenth of the way to the opposite of the victim's alignment.

local alignment = require("base:library/alignment")

local NEWS = {
    good = "You now count among the good.",
    evil = "You now count among the evil.",
    neutral = "You now count as neither good nor evil.",
}

on.kill(function(event)
    local player = event.self
    local score, side = alignment.score(player), alignment.side(player)
    local change = math.modf((-alignment.score(event.who) - score) / 16)
    if change ~= 0 then
        alignment.set(player, score + change)
    end
    if alignment.side(player) ~= side then
        player:tell((NEWS :: { [string]: string })[alignment.side(player)])
    end
end)
