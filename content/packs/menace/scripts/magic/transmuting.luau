--!strict
-- What beams do to items.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")

local ZAPPING = tables.zapping
local BLANKS: { [string]: string } = ZAPPING.blanks :: any

local transmuting = {}

-- By the wand's name, for an item on the floor. Each returns what it was seen to do, if anything.
local touches: { [string]: (item: any) -> string? } = {}

function transmuting.cancel(item: any)
    local class = items.kind(item).class
    item.kind = BLANKS[class] or item.kind
    item.plus, item.charges = item.plus and 0, if class == "wand" then -1 else item.charges and 0
    item.cursed, item.known_cursed, item.blessed, item.rustproof, item.worn_thin = nil, nil, nil, nil, nil
end

function touches.cancellation(item)
    transmuting.cancel(item)
    return nil
end

function touches.striking(item)
    if item.kind ~= "boulder" then
        return nil
    end
    local spot = { x = item.x, y = item.y }
    items.lift(item)
    items.put(items.plain("rock", dice.roll(ZAPPING.striking.rocks)), spot)
    return "shatters"
end

function touches.teleportation(item)
    local spot = if item.chained then nil else monsters.free_spot()
    if not spot then
        return nil
    end
    items.put(items.lift(item), spot)
    return "whisks away"
end

touches["undead turning"] = function(item)
    if not item.of or kinds.monsters[item.of].is.unique or table.find(ZAPPING.steadfast, item.of) then
        return nil
    end
    local monster = monsters.make(item.of, { x = item.x, y = item.y }, { no_loot = true })
    if not monster then
        return nil
    end
    hooks.fire("used_up", items.lift(item))
    return "raises"
end

-- It keeps its class, and gains no plus, charge or number by the change.
function touches.polymorph(item)
    local class, choices = items.kind(item).class, {}
    for _, kind in kinds.of_class[class] do
        if
            kind.id ~= item.kind
            and (kind.chance or 0) > 0
            and not table.find(ZAPPING.never_made, kind.id)
        then
            table.insert(choices, kind)
        end
    end
    if #choices == 0 then
        return nil
    end
    local spot, new = { x = item.x, y = item.y }, items.plain(dice.weighted(choices).id)
    new.count = if items.stack(new, new) then item.count else 1
    new.plus = new.plus and (item.plus or 0)
    new.charges = new.charges and (item.charges or new.charges)
    new.cursed = item.cursed or items.kind(new).cursed or nil
    for _, field in { "blessed", "for_sale", "price", "bill_line", "dropped" } do
        new[field] = item[field]
    end
    local spilt: { any } = items.lift(item).contents or {}
    for _, inner in spilt do
        items.put(inner, spot)
    end
    new.x, new.y = spot.x, spot.y
    -- Not by `items.put`, since it could join a pile that the beam has yet to change.
    table.insert(run.level.items, new)
    return "reshapes"
end

-- Says whether the hero saw anything come of it.
function transmuting.touch(wand: string, lying: { any }): boolean
    local seen, verb = {}, nil
    for _, item in lying do
        local name, is_seen = naming.the(item), run.level.grid:sees(item.x, item.y)
        local deed = touches[wand] and touches[wand](item)
        if deed and is_seen then
            table.insert(seen, name)
            verb = deed
        end
    end
    if verb then
        run.say(`The magic {verb} {if #seen == 1 then seen[1] else `{#seen} things`}.`)
    end
    return verb ~= nil
end

return transmuting
