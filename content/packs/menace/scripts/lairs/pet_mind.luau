--!strict
-- What a pet does with its turn: it fights, eats, fetches or follows, in that order.
--
-- What it is fetching is in its `items`, and it fetches nothing more before the turn `fetches_from`.

local combat = require("scripts/combat")
local dice = require("base:library/dice")
local diet = require("scripts/lairs/diet")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local PETS = tables.pets
local FIGHTING, FETCHING = PETS.fighting, PETS.fetching
local SHUNNED, LEFT = words.set(FIGHTING.shunned), words.set(FETCHING.left)

-- A pet's small doings do not stop the hero's run.
local function mention(pet: any, deed: string)
    if monsters.is_seen(pet) then
        run.note(`{words.capital(monsters.the(pet))} {deed}`)
    end
end

local function grow(pet: any, victim: any)
    pet.max_hp += dice.d(victim.level + 1)
    local grown = kinds.monsters[(FIGHTING.grows_into :: any)[pet.kind] or ""]
    if grown and pet.max_hp > FIGHTING.hp_per_level * pet.level then
        mention(pet, `grows into {words.a(grown.name)}.`)
        pet.kind, pet.level, pet.speed = grown.name, grown.level, monsters.pace(grown.speed)
    end
end

local function dares(pet: any, foe: any): boolean
    return not (foe.peaceful or foe.tame or foe.hidden or foe.disguise or SHUNNED[foe.kind])
        and foe.level < pet.level + FIGHTING.bolder_by
        and pet.hp * FIGHTING.hurt_share >= pet.max_hp
        and minds.is_beside(pet, foe)
end

local function fight(pet: any, may_attack: boolean): boolean
    for _, way in tiles.WAYS do
        local foe = monsters.at(pet.x + way.x, pet.y + way.y)
        if foe and dares(pet, foe) then
            if not may_attack then
                return true
            elseif combat.brawl(pet, foe) then
                grow(pet, foe)
            elseif not foe.frozen and not dice.one_in(FIGHTING.unanswered_one_in) then
                combat.brawl(foe, pet)
            end
            return true
        end
    end
    return false
end

local function would_fetch(pet: any, item: any): boolean
    return #pet.items == 0
        and run.hero.turn >= (pet.fetches_from or 0)
        and not LEFT[item.kind]
        and items.kind(item).class ~= "food"
        and items.weight(item) <= FETCHING.most_weight
end

-- The spots near it that it would rather not tread on.
local function bad_spots(pet: any): { [number]: boolean }
    local bad = {}
    for _, item in run.level.items do
        if item.cursed or item.kind == "boulder" then
            bad[item.y * 256 + item.x] = true
        end
    end
    for _, trap in run.level.traps do
        if trap.known and tiles.distance(trap, pet) <= PETS.range then
            bad[trap.y * 256 + trap.x] = true
        end
    end
    return bad
end

-- The nearest food, or else the nearest thing to fetch. Range is counted from the hero, so that it never dithers
-- between the two of them.
local function prize(pet: any, bad: { [number]: boolean }): any
    local grid, best, least = run.level.grid, nil, math.huge
    for _, item in run.level.items do
        if (grid:steps(item.x, item.y) or math.huge) <= PETS.range and not bad[item.y * 256 + item.x] then
            local distance = tiles.distance(pet, item)
            local rank = if diet.wants(pet, item)
                then distance
                elseif would_fetch(pet, item) then distance + 256
                else math.huge
            if
                rank < least
                and (distance == 0 or monsters.is_free(item.x, item.y))
                and grid:is_clear(pet, item, tiles.CLEAR)
            then
                best, least = item, rank
            end
        end
    end
    return best
end

local function take(pet: any, item: any)
    if diet.wants(pet, item) then
        local meal = items.lift(item, 1)
        mention(pet, `eats {naming.full(meal)}.`)
        diet.feed(pet, meal)
    else
        item.dropped = nil
        table.insert(pet.items, items.lift(item))
        mention(pet, `picks up {naming.full(item)}.`)
    end
end

local function drop(pet: any): boolean
    local is_near = tiles.distance(pet, run.hero) <= 1
    if
        #pet.items == 0
        or run.level.grid:get(pet.x, pet.y) == "}"
        or not dice.one_in(if is_near then FETCHING.near_drop_one_in else FETCHING.far_drop_one_in)
    then
        return false
    end
    local item = table.remove(pet.items)
    mention(pet, `drops {naming.full(item)}.`)
    items.put(item, pet)
    pet.fetches_from = run.hero.turn + FETCHING.rest
    return true
end

local function head_for(pet: any, goal: Spot, bad: { [number]: boolean }): boolean
    return minds.step_by(pet, function(x: number, y: number): number?
        return if bad[y * 256 + x] then nil else (x - goal.x) ^ 2 + (y - goal.y) ^ 2
    end)
end

local function follow(pet: any, bad: { [number]: boolean })
    local grid = run.level.grid
    local steps = grid:steps(pet.x, pet.y)
    if not steps then
        head_for(pet, run.hero, bad)
    elseif steps > 1 then
        local has_moved = minds.step_by(pet, function(x: number, y: number): number?
            return if bad[y * 256 + x] then nil else grid:steps(x, y)
        end)
        if not has_moved and dice.one_in(PETS.daring_one_in) and minds.chase(pet) then
            mention(pet, "steps warily.")
        end
    elseif dice.one_in(PETS.stroll_one_in) then
        -- It stays at heel, so that it is there when the hero takes the stairs.
        local way = dice.pick(tiles.WAYS)
        local x, y = pet.x + way.x, pet.y + way.y
        if grid:steps(x, y) == 1 and not bad[y * 256 + x] and minds.can_step(pet, x, y) then
            minds.step(pet, x, y)
        end
    end
end

local function act(pet: any, may_attack: boolean)
    if diet.pine(pet) or run.hero.turn <= (pet.eating_until or 0) then
        return
    elseif pet.confused then
        minds.wander(pet)
    elseif pet.fleeing then
        minds.flee(pet)
    elseif not fight(pet, may_attack) and not drop(pet) then
        local bad = bad_spots(pet)
        local item = prize(pet, bad)
        if item and tiles.distance(pet, item) == 0 then
            take(pet, item)
        elseif not (item and head_for(pet, item, bad)) then
            follow(pet, bad)
        end
    end
end

hooks.add("monster_turn", function(monster: any, may_attack: boolean): boolean?
    if monster.tame then
        act(monster, may_attack)
    end
    return monster.tame
end)

return true
