--!strict
-- One player's requests of another. They are kept on the asker under the other's id, so that no namesake inherits one.

local SECONDS = 300
local MOST = 10

local requests = {}

local function key_of(kind: string, to: Thing): string
    return `{kind}:{to:id()}`
end

function requests.stands(kind: string, from: Thing, to: Thing): boolean
    local made = from:data("requests")
    return made ~= nil and (made[key_of(kind, to)] or 0) > game.now() and not from:ignores(to:name())
end

function requests.close(kind: string, from: Thing, to: Thing)
    from:data("requests", {})[key_of(kind, to)] = nil
end

-- Returns the reason if the request may not be made.
function requests.make(kind: string, from: Thing, to: Thing): string?
    local may_speak, why = from:may_speak()
    if not may_speak then
        return why
    elseif to:ignores(from:name()) then
        return `{to:name()} is not listening to you.`
    elseif from:ignores(to:name()) then
        return `You are ignoring {to:name()}, which makes it awkward.`
    elseif not to:notices(from) then
        return `{to:name()} cannot see you.`
    elseif not to:is_linked() then
        return `{to:name()} has lost their link.`
    elseif requests.stands(kind, from, to) then
        return `You have asked {to:name()} already. Give them a few minutes.`
    end
    local made: { [string]: number } = from:data("requests", {})
    local waiting = 0
    for key, ends in made do
        if ends > game.now() then
            waiting += 1
        else
            made[key] = nil
        end
    end
    if waiting >= MOST then
        return "You have asked a great many people. Let some of them answer."
    end
    made[key_of(kind, to)] = game.now() + SECONDS
    return nil
end

return requests
