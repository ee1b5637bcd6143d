--!strict
-- How pets are come by, and who follows the hero from level to level.

local diet = require("scripts/lairs/diet")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local PETS = tables.pets

local function tame(monster: any): boolean
    local hero, is = run.hero, monsters.kind(monster).is
    if monster.dead or is.human or is.unique or table.find(PETS.untamed, monster.kind) then
        return false
    end
    monster.tame, monster.peaceful = true, true
    monster.asleep, monster.fleeing, monster.hidden, monster.disguise = nil, nil, nil, nil
    monster.fed_until = diet.fed_until(monster)
    hero.held_by = if hero.held_by == monster.id then nil else hero.held_by
    hero.swallowed = if hero.swallowed == monster.id then nil else hero.swallowed
    return true
end

local function make_pet(): any
    local pet = monsters.make(PETS.first, run.hero)
    return pet and tame(pet) and pet
end

hooks.add("tame", tame)
hooks.add("make_pet", make_pet)

hooks.add("born", function()
    local pet, name = make_pet(), run.hero.options.dogname
    if pet and name and name ~= "" then
        pet.name = name
    end
end)

hooks.add("thrown_at", function(monster: any, item: any): boolean
    local is_willing = monster.tame or table.find(PETS.bribed, monster.kind)
    if not is_willing or monster.frozen or not diet.is_edible(item) then
        return false
    end
    monsters.tell(
        monster,
        `snaps up {naming.the(item)}{if monster.tame then "." else ", and is your friend."}`
    )
    tame(monster)
    diet.feed(monster, item)
    hooks.fire("used_up", item)
    return true
end)

hooks.add("hero_hit", function(monster: any)
    if monster.tame and not monster.dead then
        monster.fleeing = dice.roll(PETS.sulk)
    end
end)

local function follows(monster: any): boolean
    local kind = monsters.kind(monster)
    return tiles.distance(monster, run.hero) <= 1
        and not (monster.asleep or monster.frozen or monster.hidden or monster.disguise or kind.is.swims)
        and (
            monster.tame
            or not (monster.peaceful or monster.fleeing) and tiles.is(kind.glyph, PETS.stalkers)
        )
end

hooks.add("leaving_level", function(companions: { any })
    for _, monster in table.clone(run.level.monsters) :: { any } do
        if follows(monster) then
            monsters.remove(monster)
            table.insert(companions, monster)
        end
    end
end)

-- One that was left behind for long enough to starve has fended for itself.
hooks.add("entered_level", function()
    for _, monster in run.level.monsters do
        if monster.tame and diet.turns_hungry(monster) > PETS.feeding.starved then
            diet.restore(monster)
            monster.tame, monster.peaceful, monster.fed_until = nil, nil, nil
        end
    end
end)

return true
