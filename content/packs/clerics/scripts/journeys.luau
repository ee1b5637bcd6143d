--!strict
-- What the prayers that carry somebody have in common.

local journeys = {}

function journeys.objection(traveller: Thing, to: Thing): string?
    if to == traveller:room() then
        return "You are there already."
    end
    local _, refusal = traveller:may_teleport(to)
    return refusal
end

function journeys.go(traveller: Thing, to: Thing, words: string): boolean
    traveller:act(words, { to = "self", style = "magic" })
    local went, refusal = traveller:teleport(to)
    if refusal then
        traveller:tell(refusal)
    end
    return went
end

return journeys
