--!strict
-- What a cure lifts. A hold is left to `unbind`.

local ailments = {}

function ailments.of(one: Thing): { string }
    local found: { string } = {}
    for _, effect in one:effects() do
        if effect.harmful and effect.id ~= "base:held" then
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
