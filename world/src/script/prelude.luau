--!strict
-- Runs once in each VM, before it is sealed. It returns the globals that are written in Luau.

type Registration = { hook: string, first: any, second: any }

local planWait: (number) -> (), planAsk: (any, string) -> (), longestSearch: number = ...
local yield, move = coroutine.yield, table.move

local LONGEST_MOVE = 1_000_000

-- These can take quadratic time without passing a point where the step budget is checked.
local function capped(search: (string, ...any) -> ...any): (string, ...any) -> ...any
    return function(subject: string, ...: any): ...any
        if #subject > longestSearch then
            error(`text longer than {longestSearch} bytes cannot be searched`, 2)
        end
        return search(subject, ...)
    end
end

local function newRegistry(): (any, { Registration })
    local registered: { Registration } = {}
    local on = setmetatable({}, {
        __index = function(_, hook: string)
            return function(first: any, second: any)
                if table.isfrozen(registered) then
                    error("handlers are set at the top of a script, not inside another handler", 2)
                end
                table.insert(registered, { hook = hook, first = first, second = second })
            end
        end,
        __newindex = function(_, hook: string)
            error(`write on.{hook}(function(event) ... end)`, 2)
        end,
    })
    return on, registered
end

return {
    capped = capped,
    newRegistry = newRegistry,
    -- Luau's own walks the whole range, however empty, and cannot be stopped.
    move = function(from: { any }, first: number, last: number, at: number, to: { any }?): { any }
        if last - first >= LONGEST_MOVE then
            error(`table.move takes {LONGEST_MOVE} places at most`, 2)
        end
        return move(from, first, last, at, to)
    end,
    wait = function(seconds: number)
        planWait(seconds)
        yield()
    end,
    ask = function(player: any, question: string): string
        planAsk(player, question)
        return yield()
    end,
}
