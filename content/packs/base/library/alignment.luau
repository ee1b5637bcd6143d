--!strict
-- Good and evil. A monster has the tag `good` or `evil`, and a player has a score that `behaviours/alignment` keeps.

local alignment = {}

local EXTREME, THRESHOLD = 1000, 350

-- From -1000 to 1000.
function alignment.score(who: Thing): number
    local built = if who:has_tag("good") then EXTREME elseif who:has_tag("evil") then -EXTREME else 0
    return who:get("alignment", built)
end

function alignment.set(who: Thing, score: number)
    who:set("alignment", math.clamp(score, -EXTREME, EXTREME))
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
