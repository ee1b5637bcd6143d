--!strict
-- Who is whose friend. Every friendship is in both records.

local people = require("library/people")

local bonds = {}

function bonds.of(key: string): { string }
    return people.read(key).friends or {}
end

local function add(key: string, friend: string)
    local friends = table.clone(bonds.of(key))
    table.insert(friends, friend)
    table.sort(friends)
    people.edit(key).friends = friends
end

local function remove(key: string, friend: string)
    local friends = bonds.of(key)
    local at = table.find(friends, friend)
    if at then
        table.remove(friends, at)
    end
end

function bonds.tie(one: string, other: string)
    add(one, other)
    add(other, one)
end

function bonds.cut(one: string, other: string)
    remove(one, other)
    remove(other, one)
end

-- In the record of `key`, one friend has a new name.
function bonds.rename(key: string, friend: string, new_name: string)
    remove(key, friend)
    add(key, new_name)
end

return bonds
