--!strict
-- The old numbers and keywords of an imported pack, from the tables that its import wrote.

export type Record = {
    id: string,
    name: string?,
    words: string?,
    level: number?,
    type: string?,
    cost: number?,
    values: { number }?,
}

local records = {}

local packTables: any = nil
local numbers: { [string]: { [string]: number } } = {}

-- The library cannot see a pack's `tables`, so the pack hands them over.
function records.learn(own: any)
    if packTables then
        return
    end
    packTables = own
    for kind, rows in own.old_records do
        local byId: { [string]: number } = {}
        for number, row in rows do
            byId[row.id] = tonumber(number) or -1
        end
        numbers[kind] = byId
    end
end

function records.table(name: string): any
    return packTables[name]
end

-- The whole number that a text begins with, or 0, as C reads one.
function records.integer(text: string): number
    return math.clamp(tonumber(string.match(text, "^%s*([+-]?%d+)") or "") or 0, -2 ^ 31, 2 ^ 31)
end

-- `kind` is `room`, `monster` or `item`.
function records.numbered(kind: string, number: string): Record?
    return packTables.old_records[kind][tostring(records.integer(number))]
end

function records.room(number: string): Thing?
    local record = string.match(number, "^%s*%d") and records.numbered("room", number)
    return if record then game.room(record.id) else nil
end

-- It is -1 for a player, and for whatever was not imported.
function records.number(thing: Thing): number
    local kind = thing:kind()
    if kind == "player" then
        return -1
    end
    return thing:get("old_number") or numbers[kind][thing:definition() or ""] or -1
end

function records.of(thing: Thing): Record?
    local number = records.number(thing)
    return if number >= 0 then records.numbered(thing:kind(), tostring(number)) else nil
end

function records.words(thing: Thing): string
    local record = records.of(thing)
    return record and record.words or thing:name()
end

local kindsByWord: { [string]: { string } }? = nil

-- The ids of the monsters that have this keyword.
function records.monsters_called(word: string): { string }
    local index: { [string]: { string } } = kindsByWord or {}
    if not kindsByWord then
        for _, row in packTables.old_records.monster do
            for _, own in string.split(string.lower(row.words or ""), " ") do
                index[own] = index[own] or {}
                table.insert(index[own], row.id)
            end
        end
        kindsByWord = index
    end
    local found = table.clone(index[string.lower(word)] or {})
    table.sort(found)
    return found
end

return records
