--!strict
-- Turning monsters on the warrior.

local attention = {}

-- A player, or a player's follower, chooses their own opponent.
function attention.canTurn(foe: Thing): boolean
    return foe:kind() == "monster" and foe:is_alive() and not foe:owner()
end

function attention.goad(warrior: Thing, foe: Thing, seconds: number, careless: number)
    foe:face(warrior)
    foe:give_effect("goaded", { by = warrior, seconds = seconds, power = careless })
end

-- Those who fight the warrior's side already, so that nothing asleep is woken.
function attention.attackers(warrior: Thing): { Thing }
    local found: { Thing } = {}
    for _, friend in warrior:allies() do
        for _, foe in friend:foes() do
            if not table.find(found, foe) and not warrior:is_ally(foe) and warrior:may_harm(foe) then
                table.insert(found, foe)
            end
        end
    end
    return found
end

return attention
