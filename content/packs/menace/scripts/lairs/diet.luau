--!strict
-- What pets eat, and what comes of not eating.
--
-- A pet is `fed_until` a turn, and is busy `eating_until` one. While weak with hunger it has `wasted` hit points.

local combat = require("scripts/combat")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local monsters = require("scripts/monsters")
local run = require("scripts/run")

local FEEDING = tables.pets.feeding
local diet = {}

function diet.fed_until(pet: any): number
    return pet.fed_until or run.hero.turn + FEEDING.fed
end

-- Under 0 while it is still fed.
function diet.turns_hungry(pet: any): number
    return run.hero.turn - diet.fed_until(pet)
end

function diet.is_edible(item: any): boolean
    if items.kind(item).class ~= "food" or table.find(FEEDING.refused, item.of or item.kind) then
        return false
    end
    return not item.of
        or (not kinds.monsters[item.of].is.poisonous and run.hero.turn - item.made <= FEEDING.fresh)
end

-- It leaves people's food on the floor until it is hungry.
function diet.wants(pet: any, item: any): boolean
    return diet.is_edible(item)
        and (item.of ~= nil or table.find(FEEDING.treats, item.kind) ~= nil or diet.turns_hungry(pet) > 0)
end

function diet.restore(pet: any)
    pet.max_hp, pet.wasted = pet.max_hp + (pet.wasted or 0), nil
end

function diet.feed(pet: any, item: any)
    local kind, turn = items.kind(item), run.hero.turn
    local nutrition = if item.of
        then kinds.monsters[item.of].weight * FEEDING.nutrition_per_weight
        else kind.nutrition
    pet.fed_until = math.max(diet.fed_until(pet), turn) + FEEDING.per_nutrition * nutrition
    pet.eating_until = turn + (if item.of then FEEDING.corpse_turns else kind.turns)
    diet.restore(pet)
end

-- Says whether it has starved.
function diet.pine(pet: any): boolean
    local hungry = diet.turns_hungry(pet)
    if hungry > FEEDING.starved then
        run.say(`You have a sad feeling that {pet.name or `your {pet.kind}`} has starved.`)
        combat.kill(pet, false)
    elseif hungry > FEEDING.weak and not pet.wasted then
        local left = math.max(1, pet.max_hp // FEEDING.weak_hp_share)
        pet.wasted, pet.max_hp, pet.hp = pet.max_hp - left, left, math.min(pet.hp, left)
        if monsters.is_seen(pet) then
            monsters.tell(pet, "whines with hunger.")
        else
            run.say("You hear a hungry whine.")
        end
    end
    return pet.dead == true
end

return diet
