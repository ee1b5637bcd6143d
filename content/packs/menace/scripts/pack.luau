--!strict
-- What the hero carries.

local hooks = require("base:library/hooks")
local items = require("scripts/items")
local run = require("scripts/run")

local LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

local pack = {}

function pack.find(test: (any) -> any): any
    for _, item in run.hero.pack do
        if test(item) then
            return item
        end
    end
    return nil
end

function pack.all(test: (any) -> any): { any }
    local found = {}
    for _, item in run.hero.pack do
        if test(item) then
            table.insert(found, item)
        end
    end
    return found
end

function pack.of_kind(kind: string): any
    return pack.find(function(item)
        return item.kind == kind
    end)
end

function pack.weapon(): any
    return pack.find(function(item)
        return item.used == "wielded"
    end)
end

-- `slot` is "suit", "cloak", "helmet", "shield" or "gloves".
function pack.worn(slot: string): any
    return pack.find(function(item)
        return item.used == "worn" and items.kind(item).slot == slot
    end)
end

-- Works out what is in use gives, and the load. Call it after changing a carried item.
function pack.refit()
    local hero, grants = run.hero, {}
    hero.armour, hero.load, hero.rings = 0, 0, 0
    for place, item in hero.pack do
        local kind = items.kind(item)
        hero.load += items.weight(item)
        if item.used == "worn" and kind.class == "armour" then
            hero.armour += 10 - kind.rating + item.plus
        elseif item.used == "worn" or item.kind == "Amulet of Yendor" then
            grants[kind.name] = (grants[kind.name] or 0) + (item.plus or 1)
            hero.rings += if kind.class == "ring" then 1 else 0
        end
        if not hero.options.fixinv then
            item.letter = LETTERS:sub(place, place)
        end
    end
    hero.grants = grants
end

-- The first that nothing in the list has.
function pack.free_letter(list: { any }): string
    local free = LETTERS
    for _, other in list do
        free = free:gsub(other.letter, "")
    end
    return free:sub(1, 1)
end

local function stack_for(item: any): any
    return pack.find(function(other)
        return items.stack(item, other)
    end)
end

function pack.has_room_for(item: any): boolean
    return #run.hero.pack < #LETTERS or stack_for(item) ~= nil
end

-- Returns what it is now part of. With no letter left, it falls to the floor.
function pack.add(item: any): any
    if not pack.has_room_for(item) then
        return items.put(item, run.hero)
    end
    local stack = stack_for(item)
    if stack then
        stack.count += item.count
    else
        item.letter, item.x, item.y, item.used = pack.free_letter(run.hero.pack), nil, nil, nil
        table.insert(run.hero.pack, item)
    end
    pack.refit()
    return stack or item
end

-- Takes it, or `count` of it, even if it is in use and cursed.
function pack.take(item: any, count: number?): any
    local taken = items.take(run.hero.pack, item, count)
    local was_used = taken.used
    taken.used, taken.letter = nil, nil
    pack.refit()
    if was_used then
        hooks.fire("unequipped", taken)
    end
    return taken
end

-- One of it is eaten, drunk, read or destroyed.
function pack.use_up(item: any, count: number?)
    hooks.fire("used_up", pack.take(item, count or 1))
end

return pack
