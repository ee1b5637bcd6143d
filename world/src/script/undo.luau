--!strict
-- Noting what a table holds, with every table inside it, and putting that back in place.

-- A flat list, which is the quickest to make: each table, how many pairs it has, and then those pairs.
type Notes = { any }

-- A game that plays turn by turn has its tables noted at each, so the lists are used again and make no garbage.
local spare: { Notes }, waiting: { any }, met: { [any]: boolean } = {}, {}, {}
local MOST_SPARE = 4

-- Also returns the grids that it meets. It runs no metamethod, and so none of a pack's code.
local function note(root: any): (Notes, { any })
    local notes: Notes, last, grids = table.remove(spare) or {}, 0, {}
    local count, place = 1, 0
    waiting[1], met[root] = root, true
    while place < count do
        place += 1
        local source, first = waiting[place], last + 1
        notes[first], notes[first + 1], last = source, 0, first + 1
        for key, value in next, source do
            notes[last + 1], notes[last + 2], last = key, value, last + 2
            local kind = type(value)
            if kind == "table" and not met[value] then
                count += 1
                met[value], waiting[count] = true, value
            elseif kind == "userdata" then
                table.insert(grids, value)
            end
        end
        notes[first + 1] = (last - first - 1) / 2
    end
    table.clear(waiting)
    table.clear(met)
    return notes, grids
end

local function recycle(notes: Notes)
    if #spare < MOST_SPARE then
        table.clear(notes)
        table.insert(spare, notes)
    end
end

local function restore(notes: Notes)
    local first = 1
    while notes[first] do
        local source, last = notes[first], first + 1 + 2 * notes[first + 1]
        if not table.isfrozen(source) then
            table.clear(source)
            for place = first + 2, last, 2 do
                rawset(source, notes[place], notes[place + 1])
            end
        end
        first = last + 1
    end
end

return { note = note, recycle = recycle, restore = restore }
