--!strict
-- Good and evil. A monster has the tag `good` or `evil`, and a player has a score that `behaviours/alignment` keeps.

local alignment = {}

local EXTREME, THRESHOLD = 1000, 350

-- From -1000 to 1000.
function alignment.score(who: Thing): number
    if who:kind() == "player" then
        return who:get("alignment", 0)
    end
    return if who:has_tag("good") then EXTREME elseif who:has_tag("evil") then -EXTREME else 0
end

-- "good", "evil" or "neutral".
function alignment.side(who: Thing): string
    local score = alignment.score(who)
    return if score >= THRESHOLD then "good" elseif score <= -THRESHOLD then "evil" else "neutral"
end

function alignment.is_among(who: Thing, sides: { string }): boolean
    return table.find(sides, alignment.side(who)) ~= nil
end

return alignment
