--!strict
-- Scenes of the `stage` command, for gear.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local errors = require("scripts/gear/errors")
local heroes = require("scripts/heroes/figures")
local scenes = require("scripts/staging")
local wear = require("scripts/gear/wear")
local words = require("base:library/words")

-- `stage item KIND [COUNT]`
function scenes.item(call: any, text: string): any
    local id, count = words.first(text)
    local kind = catalogue.by_id[id]
    for _ = 1, if kind then math.min(tonumber(count:match("^%d+$") or "") or 1, tables.gear.backpack) else 0 do
        backpack.add(call.hero, kind)
    end
    return kind
end

-- `stage equip KIND` puts a new one in place of what is equipped. In a bout it keeps the round statistics.
function scenes.equip(call: any, text: string): boolean
    local kind, fighter = catalogue.by_id[text], call.fighter
    local old = kind and kind.slot and backpack.worn(call.hero, kind.slot)
    if old then
        backpack.remove(call.hero, old)
    end
    local item = kind and kind.slot and backpack.add(call.hero, kind)
    if not item then
        return false
    end
    item.worn = kind.slot
    if fighter then
        fighter.weapon = if kind.strikes then heroes.fighter(call.hero).weapon else fighter.weapon
        errors.review(fighter)
    end
    return true
end

-- `stage wear weapon|second|shield POINTS`
function scenes.wear(call: any, text: string): boolean
    local slot, digits = words.first(text)
    local item, points = backpack.worn(call.hero, slot), tonumber(digits:match("^%d+$") or "")
    if item and points then
        wear.set(call.fighter or heroes.fighter(call.hero), item, points)
    end
    return item ~= nil and points ~= nil
end

-- `stage catalogue` counts the kinds of each type by class, and names any module that no gear carries.
function scenes.catalogue(call: any): boolean
    local counts, carried, missing = {} :: { [string]: { number } }, {} :: { [string]: boolean }, {}
    for _, kind in catalogue.all :: { any } do
        counts[kind.type] = counts[kind.type] or { 0, 0, 0 }
        counts[kind.type][kind.class] += 1
        for _, id in (kind.modules or {}) :: { string } do
            carried[id] = true
        end
    end
    for _, module in tables.modules do
        if not carried[module.id] then
            table.insert(missing, module.id)
        end
        carried[module.id] = nil :: any
    end
    for _, type in catalogue.TYPES do
        call.player:tell(`{type}: {table.concat(counts[type], "+")};`)
    end
    call.player:tell(`On no gear: {words.listed(missing)}; unknown: {next(carried) or ""};`)
    return true
end

return true
