--!strict
-- Making items, and the floor that they lie on.
--
-- An item has `kind` and `count`, and may have `plus`, `charges`, `cursed`, `blessed`, `name`, and `known` once its
-- plus or charges are. Carried, it has a `letter`, and `used` is "wielded" or "worn". On the floor it has `x` and `y`,
-- and is `visited` once the hero has stood there. A corpse has `of` and the turn that it was `made`. A shop's stock is
-- `for_sale`, and an unpaid item has a `price` for each.

local dice = require("base:library/dice")
local kinds = require("scripts/kinds")
local run = require("scripts/run")

local MAKING = tables.making
local STACKS: { [string]: boolean } = { food = true, potion = true, scroll = true, gem = true }

local items = {}

function items.kind(item: any): any
    return kinds.items[item.kind]
end

function items.plain(kind: string, count: number?): any
    local item: any, row = { kind = kind, count = count or 1 }, kinds.items[kind]
    item.plus = if row.class == "weapon"
            or row.class == "armour"
            or row.charged
            or kind == "pick-axe"
        then 0
        else nil
    item.charges = if row.charges
        then dice.roll(row.charges)
        elseif kind == "magic marker" then dice.roll(MAKING.marker)
        else nil
    return item
end

local function some_plus(): number
    local plus = 1
    while plus < 7 and dice.one_in(2) do
        plus += 1
    end
    return plus
end

-- As the dungeon makes them. `wanted` is a kind, a class or nothing.
function items.random(wanted: string?): any
    local row = kinds.items[wanted or ""]
        or dice.weighted(kinds.of_class[wanted or dice.weighted(tables.classes).name])
    local item = items.plain(row.id, if row.is.bunch then dice.roll(MAKING.bunch) else 1)
    if row.charged then
        item.cursed = dice.one_in(MAKING.ring_cursed_one_in) or nil
        item.plus = some_plus() * (if item.cursed then -1 else 1)
    elseif item.plus and dice.one_in(MAKING.enchanted_one_in) then
        item.plus = some_plus()
    elseif item.plus and dice.one_in(MAKING.cursed_one_in) then
        item.plus, item.cursed = -some_plus(), true
    elseif row.cursed or (row.class == "spellbook" and dice.one_in(MAKING.book_cursed_one_in)) then
        item.cursed = true
    end
    return item
end

function items.weight(item: any): number
    local row = kinds.items[item.kind]
    if item.kind == "gold piece" then
        return item.count // tables.hero.gold_per_weight
    end
    local weight = if item.of
        then kinds.monsters[item.of].weight
        elseif row.weight == 0 then 1 / 8
        else row.weight
    local total = math.ceil(weight * item.count)
    for _, inner in item.contents or {} do
        total += items.weight(inner)
    end
    return total
end

function items.stack(one: any, other: any): boolean
    local row = kinds.items[one.kind]
    if
        one.kind ~= other.kind
        or one.of
        or not (STACKS[row.class] or row.is.bunch or one.kind == "gold piece")
    then
        return false
    end
    for _, field in { "plus", "cursed", "blessed", "name", "known", "price", "for_sale" } do
        if one[field] ~= other[field] then
            return false
        end
    end
    return true
end

-- The top one is last.
function items.at(spot: Spot): { any }
    local found = {}
    for _, item in run.level.items do
        if item.x == spot.x and item.y == spot.y then
            table.insert(found, item)
        end
    end
    return found
end

function items.find_at(spot: Spot, kind: string): any
    for _, item in run.level.items do
        if item.x == spot.x and item.y == spot.y and item.kind == kind then
            return item
        end
    end
    return nil
end

-- Returns the pile that it is now part of.
function items.put(item: any, spot: Spot): any
    item.x, item.y, item.letter, item.used, item.visited = spot.x, spot.y, nil, nil, nil
    for _, other in items.at(spot) do
        if items.stack(item, other) then
            other.count += item.count
            return other
        end
    end
    table.insert(run.level.items, item)
    return item
end

-- Takes it, or `count` of it, out of a list, and returns what was taken.
function items.take(list: { any }, item: any, count: number?): any
    if count and count < item.count then
        local part = table.clone(item)
        item.count, part.count, part.used = item.count - count, count, nil
        return part
    end
    local place = table.find(list, item)
    if place then
        table.remove(list, place)
    end
    return item
end

function items.lift(item: any, count: number?): any
    local taken = items.take(run.level.items, item, count)
    taken.x, taken.y = nil, nil
    return taken
end

return items
