--!strict
-- Scenes for testing shops and vaults. Those that build do so east of the arena, and need a fresh one.

local items = require("scripts/items")
local kinds = require("scripts/kinds")
local run = require("scripts/run")
local scenes = require("scripts/staging")
local shop = require("scripts/shops/shop")
local stocking = require("scripts/shops/stocking")
local vaults = require("scripts/shops/vaults")
local words = require("base:library/words")

local CORRIDOR = { x = 32, y = 10, width = 4, height = 1 }
local FLOOR, DOOR = { x = 37, y = 9, width = 4, height = 3 }, { x = 36, y = 10 }
local VAULT = { x = 40, y = 10 }

local function dig_corridor(): boolean
    local level = run.level
    if not level.is_staged or #level.rooms > 1 then
        return false
    end
    level.grid:set(CORRIDOR.x - 1, CORRIDOR.y, "+")
    level.grid:fill(CORRIDOR, "#")
    return true
end

-- `shop general`, or `shop general bare`. With `shop chance` the room is left to the dice, as on a new level.
-- The hero is put just outside the door.
function scenes.shop(text)
    local name, rest = words.first(text)
    if not ((shop.trade(name) or name == "chance") and dig_corridor()) then
        return false
    end
    local level, room = run.level, table.clone(FLOOR) :: any
    room.doors = { table.clone(DOOR) }
    table.insert(level.rooms, room)
    level.grid:build_room(FLOOR)
    run.hero.x, run.hero.y = DOOR.x - 1, DOOR.y
    if name == "chance" then
        stocking.choose(level)
    else
        stocking.open(room, shop.trade(name), rest == "bare")
    end
    return true
end

-- Puts an item up for sale.
function scenes.ware(text, spot)
    local item = scenes.put(text, spot)
    if item then
        item.for_sale = true
    end
    return item
end

-- The hero is put inside. With `vault chance` it is left to the dice, as on a new level.
function scenes.vault(text)
    if text == "chance" then
        vaults.choose(run.level)
        return true
    elseif not dig_corridor() then
        return false
    end
    vaults.build(VAULT)
    run.hero.x, run.hero.y = VAULT.x, VAULT.y
    return true
end

-- Names the shop and vault, and counts the goods by class, the mimics, the Kops and the guards.
function scenes.stocktake()
    local counts: { [string]: number }, parts = {}, {}
    for _, item in run.level.items do
        local class = items.kind(item).class
        counts[class] = if item.for_sale then (counts[class] or 0) + 1 else counts[class]
    end
    for _, monster in run.level.monsters do
        counts[monster.kind] = (counts[monster.kind] or 0) + 1
    end
    for name, count in counts do
        if kinds.classes[name] or name == "mimic" or name == "Keystone Kop" or name == "guard" then
            table.insert(parts, `{name} {count}`)
        end
    end
    table.sort(parts)
    local level = run.level
    run.note(
        `Shop: {if level.shop then level.shop.trade else "none"}. Vault: {if level.vault
            then "yes"
            else "none"}. Counted: {table.concat(parts, ", ")}.`
    )
    return true
end

return true
