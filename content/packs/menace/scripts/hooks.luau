--!strict
-- Where the parts of the game hear of each other. The pack's README lists the moments.

local listeners: { [string]: { (...any) -> any } } = {}
local NONE: any = {}

local hooks = {}

function hooks.add(moment: string, listener: (...any) -> ...any)
    listeners[moment] = listeners[moment] or {}
    table.insert(listeners[moment], listener)
end

-- Tells each listener in turn, until one gives an answer.
function hooks.fire(moment: string, ...: any): any
    for _, listener in listeners[moment] or NONE do
        local answer = listener(...)
        if answer then
            return answer
        end
    end
    return nil
end

return hooks
