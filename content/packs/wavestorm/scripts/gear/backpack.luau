--!strict
-- What a hero carries. An item has its `kind` and when it was `got`. A weapon or a shield also has `wear`, `uses`, and perhaps
-- where it is `worn`: "weapon", "second" or "shield".

local catalogue = require("scripts/gear/catalogue")

local backpack = {}

function backpack.kind(item: any): any
    return catalogue.by_id[item.kind]
end

function backpack.room(hero: any): number
    return tables.gear.backpack - #hero.pack
end

function backpack.make(kind: any): any
    local fresh = if kind.slot then 0 else nil
    return { kind = kind.id, got = math.floor(game.now()), wear = fresh, uses = fresh }
end

-- Returns the new item, or nothing if there is no room.
function backpack.add(hero: any, kind: any): any
    if backpack.room(hero) <= 0 then
        return nil
    end
    table.insert(hero.pack, backpack.make(kind))
    return hero.pack[#hero.pack]
end

function backpack.remove(hero: any, item: any)
    table.remove(hero.pack, (assert(table.find(hero.pack, item), "the item is not in this backpack")))
end

-- The item in a slot, and its kind.
function backpack.worn(hero: any, slot: string): (any, any)
    for _, item in hero.pack do
        if item.worn == slot then
            return item, backpack.kind(item)
        end
    end
    return nil, nil
end

-- The lines of a backpack or a shelf, each with a `kind`, an `item` and a `count`. Usable items of one kind share a line.
function backpack.rows(items: { any }): { any }
    local rows, stacks = {}, {} :: { [string]: any }
    for _, item in items do
        local kind = backpack.kind(item)
        if stacks[item.kind] then
            stacks[item.kind].count += 1
        elseif kind then
            table.insert(rows, { kind = kind, item = item, count = 1 })
            stacks[item.kind] = if kind.slot then nil else rows[#rows]
        end
    end
    return rows
end

function backpack.label(row: any): string
    return row.kind.name .. (if row.count > 1 then ` x{row.count}` else "")
end

return backpack
