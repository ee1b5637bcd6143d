--!strict
-- Gaining and losing experience.

local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")

local GROWTH = tables.growth

local growth = {}

local function can_study(hero: any): boolean
    return hero.energy < GROWTH.top_level and hero.shifts < GROWTH.waveshift.most
end

local function raise_material(player: Thing, hero: any)
    hero.xp -= heroes.needs(hero.level)
    hero.level += 1
    -- A level that was lost gives its points only once.
    if hero.level > hero.highest then
        hero.highest = hero.level
        hero.points += GROWTH.points
        results.tell(player, `Material level {hero.level}! You have {hero.points} points to 'train'.`)
        hooks.fire("levelled", hero, player)
    end
end

local function raise_energy(player: Thing, hero: any)
    local is_steady = hero.shifts == 0 and hero.energy >= GROWTH.waveshift.level
    hero.energy_xp -= heroes.needs(hero.studied)
    hero.energy += 1
    hero.studied += 1
    hero.leanings += 1
    if is_steady then
        hero.light_bonus += GROWTH.light * (GROWTH.steady - 1)
        hero.points += GROWTH.steady_points
    end
    local offer = if hero.energy >= GROWTH.waveshift.level then " You may also 'waveshift'." else ""
    results.tell(player, `Energy level {hero.energy}! Choose 'lean light' or 'lean magic'.{offer}`)
end

-- Whether it has any use for material experience, and for energy experience.
function growth.can_gain(hero: any): (boolean, boolean)
    return hero.level < GROWTH.top_level, can_study(hero)
end

-- Gives exactly this much.
function growth.add(player: Thing, hero: any, material: number, energy: number, omnis: number)
    hero.xp += material
    hero.energy_xp += energy
    hero.omnis += omnis
    results.tell(player, `You gain {material} material and {energy} energy experience, and {omnis} omnis.`)
    while hero.level < GROWTH.top_level and hero.xp >= heroes.needs(hero.level) do
        raise_material(player, hero)
    end
    while can_study(hero) and hero.energy_xp >= heroes.needs(hero.studied) do
        raise_energy(player, hero)
    end
end

-- Gives what the hero's class and modules make of it. `fighter` may be one made for the purpose, outside a battle.
function growth.reward(player: Thing, fighter: any, experience: number, omnis: number)
    local hero, rates = fighter.hero, heroes.class(fighter.hero).rates
    local function gain(kind: string, amount: number): number
        return math.round(hooks.fold("gain", amount, fighter, kind))
    end
    local takes_material, takes_energy = growth.can_gain(hero)
    local material = if takes_material then gain("material", experience * rates[1] / 100) else 0
    local energy = if takes_energy then gain("energy", experience * rates[2] / 100) else 0
    growth.add(player, hero, material, energy, gain("omnis", omnis))
end

-- It never costs a level.
function growth.pay_for_escape(player: Thing, hero: any)
    local material, energy =
        hero.xp // tables.battle.escape.share, hero.energy_xp // tables.battle.escape.share
    hero.xp -= material
    hero.energy_xp -= energy
    results.tell(player, `You escape, and lose {material} material and {energy} energy experience.`)
end

function growth.pay_for_quitting(player: Thing, hero: any)
    hero.xp -= heroes.needs(hero.level) // tables.battle.quitting
    hero.energy_xp = math.max(0, hero.energy_xp - heroes.needs(hero.studied) // tables.battle.quitting)
    if hero.xp < 0 and hero.level > 1 then
        hero.level -= 1
        hero.xp += heroes.needs(hero.level)
    end
    hero.xp = math.max(0, hero.xp)
    results.tell(player, `Quitting a battle costs experience. You are at material level {hero.level}.`)
end

return growth
