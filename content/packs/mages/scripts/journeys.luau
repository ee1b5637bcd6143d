--!strict
-- What the spells that carry their caster have in common.

local journeys = {}

function journeys.marked(caster: Thing, mark: string): Thing?
    local id = caster:get(mark)
    return if type(id) == "string" then game.room(id) else nil
end

function journeys.objection(caster: Thing, to: Thing?, ifNowhere: string): string?
    if not to then
        return ifNowhere
    elseif to == caster:room() then
        return "You are there already."
    end
    local _, refusal = caster:may_teleport(to)
    return refusal
end

function journeys.go(caster: Thing, to: Thing, words: string): boolean
    caster:act(words, { to = "self", style = "magic" })
    local went, refusal = caster:teleport(to)
    if refusal then
        caster:tell(refusal)
    end
    return went
end

return journeys
