--!strict
-- What a cure lifts. A hold is left to `unbind`.

local ailments = {}

-- It is an error to name an effect of a pack that is out of this one's reach.
local function isInReach(one: Thing, effect: string): boolean
    return (pcall(function()
        return one:has_effect(effect)
    end))
end

function ailments.of(one: Thing): { string }
    local found: { string } = {}
    for _, effect in one:effects() do
        if effect.harmful and effect.id ~= "base:held" and isInReach(one, effect.id) then
            table.insert(found, effect.id)
        end
    end
    return found
end

function ailments.afflict(one: Thing): boolean
    return #ailments.of(one) > 0
end

function ailments.lift(one: Thing)
    for _, effect in ailments.of(one) do
        one:remove_effect(effect)
    end
end

return ailments
