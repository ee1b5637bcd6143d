--!strict
-- Counts the vote on the Regent's motions. The first voice decides. tune: recess (seconds), sp.

local function reward(regent: Thing)
    regent:mark("recess", tune.recess)
    regent:give_effect("outvoted")
    for _, foe in regent:foes() do
        if foe:kind() == "player" and foe:room() == regent:room() then
            foe:tell("Something has been decided at last. It is wonderfully refreshing.")
            foe:heal(0, tune.sp)
        end
    end
end

local function count(regent: Thing, voter: Thing, vote: string): boolean
    if
        not (regent:has_mark("beaten_by_aye") or regent:has_mark("beaten_by_nay"))
        or regent:has_mark("recess")
    then
        voter:tell("There is no motion open.")
        return true
    end
    local is_right = regent:has_mark(`beaten_by_{vote}`)
    regent:unmark("beaten_by_aye")
    regent:unmark("beaten_by_nay")
    voter:act("{Actor} {vote|votes} {side}.", { values = { side = vote } })
    if not is_right then
        regent:say("So kind. I had hardly hoped.")
    elseif regent:interrupt() then
        reward(regent)
    end
    return true
end

for _, vote in { "aye", "nay" } do
    for _, verb in { vote, `vote {vote}` } do
        on.verb(verb, function(event)
            return count(event.self, event.who, vote)
        end)
    end
end

on.say(function(event)
    local vote = string.match(string.lower(event.text), "^%a+")
    if vote and (vote == "aye" or vote == "nay") then
        count(event.self, event.who, vote)
    end
end)
