--!strict
-- What a keeper does with his turn. He is known by his `till`, and so keeps shop in any shape.
--
-- He last asked a thief for his money on the turn `dunned_on`.

local bill = require("scripts/shops/bill")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local shop = require("scripts/shops/shop")
local tiles = require("scripts/tiles")

local KEEPING = tables.shopkeeping
local GOING = { over = tiles.WALKED, square = "+" }

local function has_barred(list: { any }): boolean
    for _, item in list do
        if item.kind == KEEPING.barred or (item.contents and has_barred(item.contents)) then
            return true
        end
    end
    return false
end

local function refuse(keeper: any)
    shop.speak(keeper, `No digging tools in here. The {KEEPING.barred} stays outside.`)
end

local function go_to_post(keeper: any)
    local post = run.level.shop.post
    if shop.has_floor_at(keeper) then
        minds.approach(keeper, post)
        return
    end
    local path = run.level.grid:path(keeper, { post }, GOING)
    local step = path and path[1]
    if step and minds.can_step(keeper, step.x, step.y) then
        minds.step(keeper, step.x, step.y)
        return
    end
    -- He knows ways that no customer does, and so is never stuck, nor in the hero's way in a corridor.
    local spot = monsters.free_spot(post, ".")
    if spot then
        monsters.move(keeper, spot.x, spot.y)
    end
end

-- He stays one step from his post, so that he is back on it before a debtor can be.
local function stand_aside(keeper: any)
    local post, door = run.level.shop.post, run.level.shop.door
    minds.step_by(keeper, function(x: number, y: number): number?
        local spot = { x = x, y = y }
        local distance = tiles.distance(spot, post)
        return if distance == 0 or not shop.has_floor_at(spot)
            then nil
            else distance + tiles.distance(spot, door)
    end)
end

local function dun(keeper: any)
    local dunning, turn = KEEPING.dunning, run.hero.turn
    if keeper.dunned_on and turn < keeper.dunned_on + dunning.turns then
        return
    end
    keeper.dunned_on = turn
    shop.speak(keeper, `There is the small matter of {keeper.stolen} gold. Pay up!`)
    if dice.one_in(dunning.anger_one_in) then
        shop.enrage(keeper)
        monsters.tell(keeper, "has run out of patience!")
    end
end

local function tend(keeper: any)
    local hero = run.hero
    if keeper.stolen and tiles.distance(keeper, hero) <= 1 then
        dun(keeper)
    elseif keeper.stolen and run.level.grid:steps(keeper.x, keeper.y) then
        minds.chase(keeper)
    elseif
        shop.has_floor_at(keeper)
        and not bill.is_open()
        and (shop.has_floor_at(hero) or (shop.has_door_at(hero) and not has_barred(hero.pack)))
    then
        stand_aside(keeper)
    else
        go_to_post(keeper)
    end
end

hooks.add("monster_turn", function(monster: any): boolean
    if monster.till and monster.peaceful and monster == shop.keeper() then
        tend(monster)
        return true
    end
    return false
end)

local function doorman(): any
    local keeper = shop.has_door_at(run.hero) and shop.keeper()
    return keeper and keeper.peaceful and shop.is_awake(keeper) and shop.has_floor_at(keeper) and keeper
        or nil
end

hooks.add("moved", function(from: Spot)
    local keeper = doorman()
    if keeper and not shop.holds(from) and has_barred(run.hero.pack) then
        refuse(keeper)
    end
end)

-- For when he is off his post, or a pet is on it.
hooks.add("before_step", function(spot: Spot): boolean
    local keeper = doorman()
    if keeper and shop.has_floor_at(spot) and has_barred(run.hero.pack) then
        refuse(keeper)
        return true
    end
    return false
end)

for _, moment in { "angered", "hero_hit" } do
    hooks.add(moment, function(monster: any)
        if monster.till then
            monster.insulted = true
        end
    end)
end

hooks.add("killed", function(monster: any)
    if monster.till and monster.till > 0 then
        items.put(items.plain("gold piece", monster.till), monster)
    end
end)

return true
