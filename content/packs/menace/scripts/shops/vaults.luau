--!strict
-- Sealing a vault into the rock. `level.vault` is the area of its floor.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local run = require("scripts/run")

local VAULTS = tables.vaults
local TRIES = 100

local vaults = {}

local function with_walls(corner: Spot): Area
    return { x = corner.x - 1, y = corner.y - 1, width = VAULTS.size + 2, height = VAULTS.size + 2 }
end

function vaults.build(corner: Spot)
    local level, floor = run.level, { x = corner.x, y = corner.y, width = VAULTS.size, height = VAULTS.size }
    local room: any = table.clone(floor)
    room.kind, room.doors, room.lit = "vault", {}, true
    table.insert(level.rooms, room)
    level.vault = floor
    level.grid:build_room(floor)
    level.grid:light(with_walls(corner), true)
    for _, spot in level.grid:find(".", floor) do
        local gold = VAULTS.gold.base + dice.d(VAULTS.gold.per_depth * level.depth)
        items.put(items.plain("gold piece", gold), spot)
    end
end

function vaults.choose(level: any)
    if #level.rooms > VAULTS.most_rooms or dice.one_in(VAULTS.missing_one_in) then
        return
    end
    for _ = 1, TRIES do
        local corner = {
            x = 1 + dice.d(tables.dungeon.width - VAULTS.size - 3),
            y = 1 + dice.d(tables.dungeon.height - VAULTS.size - 3),
        }
        local area = with_walls(corner)
        if #level.grid:find(" ", area) == area.width * area.height then
            vaults.build(corner)
            return
        end
    end
end

hooks.add("rooms_dug", vaults.choose)

return vaults
