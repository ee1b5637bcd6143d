--!strict
-- Noting what a table holds, with every table inside it, and putting that back in place.

-- A flat list, which is the quickest to make: each table, how many pairs it has, and then those pairs.
type Notes = { any }

-- Also returns the grids that it meets. It runs no metamethod, and so none of a pack's code.
local function note(root: any): (Notes, { any })
    local notes: Notes, last, grids = table.create(512), 0, {}
    local waiting, met = { root }, { [root] = true }
    for _, source in ipairs(waiting) do
        local first = last + 1
        notes[first], notes[first + 1], last = source, 0, first + 1
        for key, value in next, source do
            notes[last + 1], notes[last + 2], last = key, value, last + 2
            local kind = type(value)
            if kind == "table" and not met[value] then
                met[value] = true
                table.insert(waiting, value)
            elseif kind == "userdata" then
                table.insert(grids, value)
            end
        end
        notes[first + 1] = (last - first - 1) / 2
    end
    return notes, grids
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

return { note = note, restore = restore }
