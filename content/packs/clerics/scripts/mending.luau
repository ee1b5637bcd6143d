--!strict
-- Giving hit points back, and the grace that it earns.

local friends = require("scripts/friends")
local grace = require("scripts/grace")

local mending = {}

-- Both are told the figure, since a healer chooses the next prayer by it.
function mending.mend(cleric: Thing, patient: Thing, amount: number)
    local before = patient:figure("hp")
    patient:heal(amount)
    local gained = patient:figure("hp") - before
    if gained <= 0 then
        return
    end
    local values = { gained = tostring(gained), health = tostring(math.floor(friends.health(patient))) }
    local line = "{Actor} {regain|regains} {gained} HP, and {are|is} at {health}%."
    patient:act(line, { to = cleric, style = "good", values = values })
    if patient ~= cleric and patient:kind() == "player" then
        patient:act(line, { to = "self", style = "good", values = values })
    end
end

-- Mends them all, for one measure of grace at most. The most hurt comes first.
function mending.tend(cleric: Thing, patients: { Thing }, amount: number)
    local earned = grace.is_earned_by(friends.health(patients[1]))
    for _, patient in patients do
        mending.mend(cleric, patient, amount)
    end
    if earned then
        grace.earn(cleric)
    end
end

return mending
