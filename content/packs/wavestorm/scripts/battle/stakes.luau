--!strict
-- What heroes win from each other in an arena. Nobody gains more than another has lost, so no class or module adds to it.

local growth = require("scripts/heroes/growth")
local means = require("scripts/gear/means")
local results = require("scripts/battle/results")

export type Pot = { material: number, energy: number, omnis: number }

local RULES = tables.arenas

local stakes = {}

function stakes.new_pot(): Pot
    return { material = 0, energy = 0, omnis = 0 }
end

-- It comes out of the experience towards the next levels, and so never costs one.
local function stake_of(fighter: any): Pot
    local hero, experience = fighter.hero, fighter.level * RULES.experience
    return {
        material = math.min(experience, hero.xp),
        energy = math.min(experience, hero.energy_xp),
        omnis = math.min(fighter.level * RULES.omnis, means.spare_omnis(hero)),
    }
end

local function take(fighter: any, stake: Pot)
    local hero = fighter.hero
    hero.xp -= stake.material
    hero.energy_xp -= stake.energy
    hero.omnis -= stake.omnis
    results.tell(
        fighter.thing,
        `You forfeit {stake.material} material and {stake.energy} energy experience, and {stake.omnis} omnis.`
    )
end

local function give(fighter: any, pot: Pot, share: number)
    local takes_material, takes_energy = growth.can_gain(fighter.hero)
    local material = if takes_material then math.floor(pot.material * share) else 0
    local energy = if takes_energy then math.floor(pot.energy * share) else 0
    growth.add(fighter.thing, fighter.hero, material, energy, math.floor(pot.omnis * share))
end

-- For felling a hero, the victor takes experience from it at once.
function stakes.claim(victor: any, victim: any)
    local stake = stake_of(victim)
    stake.omnis = 0
    take(victim, stake)
    give(victor, stake, 1)
end

-- Puts a hero's stake in its battle's pot.
function stakes.forfeit(fighter: any)
    local pot, stake = fighter.battle.pot, stake_of(fighter)
    take(fighter, stake)
    pot.material += stake.material
    pot.energy += stake.energy
    pot.omnis += stake.omnis
end

-- A winner who has fallen has a smaller share.
function stakes.share(pot: Pot, winners: { any })
    local function weight(fighter: any): number
        return if fighter.dead then tables.journeys.fallen_share else 100
    end
    local total = 0
    for _, fighter in winners do
        total += weight(fighter)
    end
    for _, fighter in winners do
        give(fighter, pot, weight(fighter) / total)
    end
end

return stakes
