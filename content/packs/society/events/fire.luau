--!strict
-- The rick fire is a bucket chain. One player can run it alone, and several do better by sharing out the jobs.

local current = require("events/current")

type Own = { trough: number, buckets: { [string]: boolean }, beats: number }

-- The fire gains a bucket's worth this often, in beats.
local GAINS_EVERY = 4
local STROKE = 3

local fire = {}

local function state(event: current.Event): string
    return if current.is_won(event)
        then "The rick is only steaming."
        else `The fire needs about {event.goal - event.progress} more buckets.`
end

local kind: current.Kind = {
    room = "rick_yard",
    goal = tables.fire.goal,
    per_helper = tables.fire.per_helper,
    call = "A handbell is ringing on Commoners' Green: the parish hayrick is on fire!",
    how = "On the green, `pump` water and `fill` a bucket. Then go north and `douse` the rick, or `pass` the bucket to someone there.",
    won = "The rick fire is out. The hay will taste of smoke, and the horses will be told that it is meant to.",
    lost = "The parish hayrick has burnt to the ground. Somebody has thought to bring potatoes.",
    begin = function(): any
        return { trough = 0, buckets = {}, beats = 0 }
    end,
    beat = function(event: current.Event)
        local own: Own = event.own
        own.beats += 1
        if own.beats % GAINS_EVERY == 0 then
            event.progress = math.max(0, event.progress - 1)
            game.room("rick_yard"):tell(`The fire finds a dry patch, and cheers up. {state(event)}`)
        end
    end,
    state = state,
}
fire.kind = kind

-- Every job takes a breath, so that a fast typist is no better than a willing one.
local function is_puffed(who: Thing): boolean
    if who:has_mark("puffed") then
        return true
    end
    who:mark("puffed", 2)
    return false
end

function fire.pump(who: Thing, event: current.Event): string?
    local own: Own = event.own
    if own.trough >= tables.fire.trough then
        return "The trough is brimming. It is buckets that are wanted."
    elseif is_puffed(who) then
        return "Get your breath first."
    end
    own.trough = math.min(tables.fire.trough, own.trough + STROKE)
    current.help(event, who, 0)
    who:act("{Actor} {work|works} the pump, and water coughs into the trough.")
    return nil
end

function fire.fill(who: Thing, event: current.Event): string?
    local own: Own = event.own
    if own.buckets[who:id()] then
        return "Your bucket is full. The fire is to the north."
    elseif own.trough == 0 then
        return "The trough is dry. Somebody must pump."
    end
    own.trough -= 1
    own.buckets[who:id()] = true
    who:act("{Actor} {fill|fills} a bucket.")
    return nil
end

function fire.pass(who: Thing, event: current.Event): string?
    local own: Own = event.own
    if not own.buckets[who:id()] then
        return "You have no full bucket to pass."
    end
    for _, other in game.room("rick_yard"):livings() do
        local is_free = other:kind() == "player" and other:is_alive() and not own.buckets[other:id()]
        if is_free and who:notices(other) and not other:ignores(who:name()) then
            own.buckets[who:id()], own.buckets[other:id()] = nil, true
            current.help(event, who, 0)
            other:tell("A full bucket is swung over the gate to you.")
            return `You swing the bucket over the gate to {other:name()}.`
        end
    end
    return "Nobody in the rick yard has a hand free."
end

function fire.douse(who: Thing, event: current.Event): string?
    local own: Own = event.own
    if not own.buckets[who:id()] then
        return "You have no water. Fill a bucket on the green, to the south."
    elseif is_puffed(who) then
        return "Get your breath first."
    end
    own.buckets[who:id()] = nil
    current.help(event, who, 1)
    who:act(
        "{Actor} {fling|flings} a bucketful, and the rick hisses. {left}",
        { values = { left = state(event) } }
    )
    return nil
end

return fire
