--!strict
-- Finding what an old script means by a name. A handle, such as `}17`, names one thing for good.
local records = require("library/imported/records")
local run = require("library/imported/run")

local things = {}

-- Scripts do sums with ids, so a room's is a number too.
things.FIRST_ROOM_ID = 1_000_000_000

function things.id(thing: Thing): string
    local number = if thing:kind() == "room" then records.number(thing) else -1
    return if number >= 0 then tostring(things.FIRST_ROOM_ID + number) else thing:id()
end

function things.handle(thing: Thing?): string
    return if thing and thing:exists() then "}" .. things.id(thing) else ""
end

function things.with_id(id: string): Thing?
    id = string.gsub(id, "^}", "")
    local number = records.integer(id) - things.FIRST_ROOM_ID
    if number >= 0 then
        return records.room(tostring(number))
    end
    return if id == "" then nil else game.thing(id)
end

function things.is_living(thing: Thing): boolean
    local kind = thing:kind()
    return kind == "player" or kind == "monster"
end

function things.first_word(text: string): (string, string)
    local word, rest = string.match(text, "^%s*(%S*)%s*(.*)$")
    return word or "", rest or ""
end

function things.is_called(thing: Thing, name: string): boolean
    if string.sub(name, 1, 1) == "}" then
        return things.handle(thing) == name
    end
    name = string.lower(name)
    local words = " " .. string.lower(records.words(thing))
    return name ~= ""
        and (
            string.find(words, " " .. things.first_word(name), 1, true) ~= nil
            or string.lower(thing:name()) == name
        )
end

-- `2.key` is the second.
function things.among(all: { Thing }, name: string): Thing?
    local place, rest = string.match(name, "^(%d+)%.(.+)$")
    local left = tonumber(place or "") or 1
    for _, thing in all do
        if things.is_called(thing, rest or name) then
            left -= 1
            if left == 0 then
                return thing
            end
        end
    end
    return nil
end

function things.items_in(holder: Thing): { Thing }
    local items = {}
    -- The old games list the newest first.
    for _, thing in holder:contents() do
        if thing:kind() == "item" then
            table.insert(items, 1, thing)
        end
    end
    return items
end

-- Those that `all` or `all.key` means, or else the one of this name.
function things.all_among(all: { Thing }, name: string): { Thing }
    local word = string.match(name, "^all%.(.+)$")
    local found = {}
    if name ~= "all" and not word then
        local one = things.among(all, name)
        return if one then { one } else found
    end
    for _, thing in all do
        if not word or things.is_called(thing, word) then
            table.insert(found, thing)
        end
    end
    return found
end

function things.living_here(name: string): Thing?
    local here, self = run.here(), run.self()
    if self and (name == "self" or name == "me") then
        return if things.is_living(self) then self else nil
    end
    return here and things.among(here:livings(), name)
end

-- The nearest of this name, wherever that is.
function things.living(name: string): Thing?
    if name == "" or not run.self() then
        return nil
    elseif string.sub(name, 1, 1) == "}" then
        local thing = things.with_id((things.first_word(name)))
        return if thing and things.is_living(thing) then thing else nil
    end
    local near = things.living_here(name) or game.player(name)
    if near then
        return near
    end
    for _, kind in records.monsters_called(name) do
        local far = game.monsters(kind)[1]
        if far then
            return far
        end
    end
    return nil
end

-- Whoever has it, however deep in bags.
function things.carrier(item: Thing): Thing?
    local holder = item:holder()
    while holder and holder:kind() == "item" do
        holder = holder:holder()
    end
    return if holder and things.is_living(holder) then holder else nil
end

function things.item(name: string): Thing?
    local here, self = run.here(), run.self()
    if not here or not self then
        return nil
    elseif string.sub(name, 1, 1) == "}" then
        local thing = things.with_id((things.first_word(name)))
        return if thing and thing:kind() == "item" then thing else nil
    end
    local isItem = self:kind() == "item"
    if isItem and (name == "self" or name == "me") then
        return self
    end
    local carrier = if isItem then things.carrier(self) else nil
    return things.among(things.items_in(self), name)
        or (if carrier then things.among(things.items_in(carrier), name) else nil)
        or things.among(things.items_in(here), name)
end

-- A room by its number, or the one that something is in.
function things.place(name: string): Thing?
    if string.match(name, "^%d+$") then
        return records.room(name)
    end
    local thing = if string.sub(name, 1, 1) == "}"
        then things.with_id(name)
        else things.living(name) or things.item(name)
    return thing and thing:room()
end

-- The items in a holder, bags included, that have this number or name.
function things.within(holder: Thing, name: string): { Thing }
    local number, found = tonumber(name), {}
    for _, item in things.items_in(holder) do
        if if number then records.number(item) == number else things.is_called(item, name) then
            table.insert(found, item)
        end
        for _, inner in things.within(item, name) do
            table.insert(found, inner)
        end
    end
    return found
end

function things.anyone(wanted: (Thing) -> boolean): Thing?
    local here, self, all = run.here(), run.self(), {}
    local present: { Thing } = if here then here:livings() else {}
    for _, other in present do
        if other ~= self and other:is_alive() and wanted(other) then
            table.insert(all, other)
        end
    end
    return if #all > 0 then all[random(#all) + 1] else nil
end

return things
