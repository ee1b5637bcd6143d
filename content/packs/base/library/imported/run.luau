--!strict
-- The one imported script that is running: whose it is, where it acts, and its pauses.

export type Run = {
    self: Thing,
    -- Tells this script from its owner's others.
    key: string,
    values: { [string]: string },
    answer: number?,
    -- Where it acts for one command, if that is not where it is.
    at: Thing?,
    context: string,
    loops: number,
    has_waited: boolean,
}

local PULSE_SECONDS = 13

local run = {}

local current: Run? = nil
local started: Run? = nil
-- When each script that has not yet paused began. A time, unlike a flag, cannot be left set by a failure.
local begunAt: { [string]: number } = {}
local quietAt: number? = nil

function run.current(): Run
    return assert(current, "no imported script is running")
end

-- Nothing, once the script has destroyed its owner. From then on its lines do nothing.
function run.self(): Thing?
    local self = run.current().self
    return if self:exists() then self else nil
end

function run.here(): Thing?
    local self = run.self()
    return self and (run.current().at or self:room())
end

function run.at(room: Thing?, deed: () -> ())
    local own = run.current()
    local before = own.at
    if room then
        own.at = room
        deed()
        own.at = before
    end
end

-- A script does not start again while it runs or waits.
function run.is_busy(self: Thing, key: string): boolean
    local now = game.now()
    local pauses = self:data("pauses")
    return begunAt[self:id() .. key] == now or (pauses ~= nil and (pauses[key] or -1) >= now)
end

function run.wait(seconds: number)
    local own = run.current()
    if own.self:exists() then
        -- The slack covers a timer that runs late.
        own.self:data("pauses", {})[own.key] = game.now() + seconds + 2
        own.has_waited = true
        wait(seconds)
        current = own
    end
end

-- Runs a script up to its first pause, and returns its answer so far.
function run.start(self: Thing, key: string, values: { [string]: string }): number?
    local outer, outerStarted, name = current, started, self:id() .. key
    begunAt[name] = game.now()
    started = nil
    local isSound = self:run("script", { key = key, values = values })
    local own = started :: Run?
    begunAt[name] = nil
    current, started = outer, outerStarted
    return if isSound and own then own.answer else nil
end

-- Sets the timer that `start` runs. `bodies` has each script by its key.
function run.serve(hooks: any, bodies: { [string]: () -> () })
    hooks.timer("script", function(event: any)
        local key, self = event.data.key, event.self
        local own: Run = {
            self = self,
            key = key,
            values = event.data.values,
            context = "0",
            loops = 0,
            has_waited = false,
        }
        current, started = own, own
        bodies[key]()
        if own.has_waited and self:exists() then
            self:data("pauses", {})[key] = nil
        end
    end)
end

function run.is_watched(thing: Thing): boolean
    for _, other in thing:room():livings() do
        if other:kind() == "player" then
            return true
        end
    end
    return false
end

-- Returns a function that sets `beat` going. It stops when no player is there, so an empty room costs nothing.
function run.pulse(hooks: any, beat: (Thing) -> (), seconds: number?): (Thing) -> ()
    local timer, period = "pulse", seconds or PULSE_SECONDS
    hooks.timer(timer, function(event: any)
        if run.is_watched(event.self) then
            event.self:after(period, timer)
            beat(event.self)
        else
            event.self:set("is_pulsing", nil)
        end
    end)
    return function(self: Thing)
        if self:exists() and not self:get("is_pulsing", false) and run.is_watched(self) then
            self:set("is_pulsing", true)
            self:after(period, timer)
        end
    end
end

-- Moves someone as the old games' teleports did, which no monster greets.
function run.move_quietly(who: Thing, room: Thing)
    if who:exists() and who:room() ~= room then
        local before = quietAt
        quietAt = game.now()
        who:move_to(room)
        quietAt = before
    end
end

function run.is_quiet(): boolean
    return quietAt == game.now()
end

return run
