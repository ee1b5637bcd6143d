--!strict
-- The variables that outlast a trigger. Each monster, item, room and player has its own, which are saved.
local records = require("library/imported/records")
local things = require("library/imported/things")

local globals = {}

type Store = { [string]: string }

-- With no thing they are the world's, which tbaMUD keeps on room 0.
local function store(thing: Thing?, first: Store?): Store?
    local holder = thing or records.room("0")
    return if holder then holder:data("variables", first) else game.data("variables", first)
end

-- One that was set in a context is seen only there. With no `context`, any will do.
local function keyOf(all: Store, name: string, context: string?): string?
    if context then
        return if all[`{name} {context}`] then `{name} {context}` elseif all[name] then name else nil
    end
    local found = if all[name] then name else nil
    for key in all do
        if string.sub(key, 1, #name + 1) == name .. " " and (not found or key < found) then
            found = key
        end
    end
    return found
end

function globals.get(thing: Thing?, name: string, context: string?): string?
    local all = store(thing, nil)
    local key = all and keyOf(all, name, context)
    return if all and key then all[key] else nil
end

function globals.set(thing: Thing?, name: string, value: string, context: string)
    local all = assert(store(thing, {}), "it has just been made")
    all[keyOf(all, name, context) or (if context == "0" then name else `{name} {context}`)] = value
end

-- Says whether there was one.
function globals.remove(thing: Thing?, name: string, context: string?): boolean
    local all = store(thing, nil)
    local key = all and keyOf(all, name, context)
    if all and key then
        all[key] = nil
    end
    return key ~= nil
end

-- Whose variables an id means, and whether it means any.
function globals.holder(id: string): (Thing?, boolean)
    local thing = things.with_id(id)
    return thing, thing ~= nil or records.integer(id) == things.FIRST_ROOM_ID
end

-- Whether a trigger is on, if `attach` or `detach` has said.
function globals.is_attached(thing: Thing, number: number): boolean?
    local states = thing:data("attached")
    if not states then
        return nil
    end
    local own = states[tostring(number)]
    return if own ~= nil then own else states.all
end

-- `number` may be `all`.
function globals.attach(thing: Thing, number: string, isOn: boolean)
    local states = thing:data("attached", {})
    if number == "all" then
        table.clear(states)
    end
    states[number] = isOn
end

return globals
