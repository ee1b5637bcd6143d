--!strict
-- Whom a kindly prayer is for.

local friends = {}

type Test = (Thing) -> boolean

-- As a percentage. The hospice's own patient is never more than half well.
function friends.health(one: Thing): number
    return if one:has_tag("clerics_patient") then 50 else 100 * one:figure("hp") / one:figure("max_hp")
end

function friends.isHurt(one: Thing): boolean
    return friends.health(one) < 100
end

-- The living of the cleric's side who are here and pass the test, the most hurt first.
function friends.here(cleric: Thing, test: Test?): { Thing }
    local found: { Thing } = {}
    for _, ally in cleric:allies() do
        if ally:is_alive() and (not test or test(ally)) then
            table.insert(found, ally)
        end
    end
    table.sort(found, function(one: Thing, other: Thing)
        return friends.health(one) < friends.health(other)
    end)
    return found
end

local function isDuelling(player: Thing): boolean
    for _, foe in player:foes() do
        if foe:kind() == "player" or (foe:kind() == "monster" and foe:owner()) then
            return true
        end
    end
    return false
end

-- Strangers may be helped, but never at another player's expense.
local function named(cleric: Thing, words: string): (Thing?, string?)
    local one = cleric:find(words)
    if not one or one:kind() == "item" then
        return nil, "You see nobody of that name here."
    elseif not one:is_alive() then
        return nil, "It is a little late for that. A ghost can 'pray', or be rekindled."
    elseif cleric:is_ally(one) or one:has_tag("clerics_patient") then
        return one, nil
    elseif one:kind() ~= "player" then
        return nil, "That prayer is for players and their followers."
    elseif isDuelling(one) then
        return nil, "The order does not take sides in other people's quarrels."
    end
    return one, nil
end

-- The one who is named, or else all of the cleric's side, so long as they pass the test.
function friends.meant(cleric: Thing, words: string, test: Test?): ({ Thing }, string?)
    if words == "" then
        return friends.here(cleric, test), nil
    end
    local one, refusal = named(cleric, words)
    return if one and (not test or test(one)) then { one } else {}, refusal
end

function friends.objection(cleric: Thing, words: string, test: Test?, ifNobody: string?): string?
    local meant, refusal = friends.meant(cleric, words, test)
    return refusal or (if #meant == 0 then ifNobody else nil)
end

-- The one who is named, or else whoever the cleric's foe is striking, or else the cleric.
function friends.threatened(cleric: Thing, words: string): Thing
    if words ~= "" then
        return named(cleric, words) or cleric
    end
    for _, enemy in cleric:enemies() do
        local victim = enemy:foes()[1]
        if victim and cleric:is_ally(victim) and victim:room() == cleric:room() then
            return victim
        end
    end
    return cleric
end

return friends
