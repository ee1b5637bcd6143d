--!strict
-- Lets the parts of one pack hear of each other by named moments. Each pack has its own listeners.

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

-- Passes a value through every listener. One that gives no answer leaves it as it was.
function hooks.fold(moment: string, value: any, ...: any): any
    for _, listener in listeners[moment] or NONE do
        local answer = listener(value, ...)
        if answer ~= nil then
            value = answer
        end
    end
    return value
end

return hooks
