--!strict
-- The hero's figures and traits, and the plain ways that they change.
--
-- A trait is `innate`, given by something worn, or in `timers` for some turns: "blind", "confused", "hallucinating",
-- "invisible", "levitation", "hasted", "sick", "telepathy", "fire resistance", and the name of any ring.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local run = require("scripts/run")

local HERO = tables.hero
local body = {}

function body.has(trait: string): boolean
    local hero = run.hero
    return (hero.timers[trait] or hero.innate[trait] or hero.grants[trait]) ~= nil
        or (hero.form ~= nil and hero.form.traits[trait] ~= nil)
end

function body.is_blind(): boolean
    return body.has("blind") or body.has("blindfold")
end

-- Adds to its time.
function body.afflict(trait: string, turns: number)
    run.hero.timers[trait] = (run.hero.timers[trait] or 0) + turns
end

-- Says whether the hero had it. Its usual ending is not told.
function body.cure(trait: string): boolean
    local had = run.hero.timers[trait] ~= nil
    run.hero.timers[trait] = nil
    return had
end

-- Asleep, frozen or fainted: turns pass with no say. `waking` is told at the end.
function body.disable(turns: number, waking: string?)
    run.disturb()
    run.hero.helpless = math.max(run.hero.helpless or 0, turns)
    run.hero.waking = waking or "You can move again."
end

-- 18/50 is 68.
function body.strength(): number
    local hero = run.hero
    return math.clamp(
        hero.strength
            + (hero.grants["gain strength"] or 0)
            - (if hero.food <= tables.hunger.weak then 1 else 0),
        3,
        118
    )
end

function body.strength_bonus(): { from: number, to_hit: number, damage: number }
    local strength, found = body.strength(), tables.strength[1]
    for _, row in tables.strength do
        found = if strength >= row.from then row else found
    end
    return found
end

function body.change_strength(change: number)
    local hero = run.hero
    hero.strength = math.clamp(hero.strength + change, 3, 118)
    hero.max_strength = math.max(hero.max_strength, hero.strength)
end

function body.change_luck(change: number)
    run.hero.luck = math.clamp(run.hero.luck + change, -HERO.luck, HERO.luck)
end

function body.ac(): number
    local hero = run.hero
    return (hero.form and hero.form.ac or 10)
        - hero.armour
        - (hero.grants.protection or 0)
        - (hero.innate.protection and 1 or 0)
end

function body.load(): number
    return run.hero.load + run.hero.gold // HERO.gold_per_weight
end

function body.capacity(): number
    local strength = if body.strength() > 18 then HERO.capacity.top_strength else body.strength()
    return math.min(HERO.capacity.most, HERO.capacity.each * (strength + run.hero.level))
        - (if body.has("wounded leg") then HERO.capacity.wounded else 0)
end

function body.heal(hp: number)
    run.hero.hp = math.min(run.hero.hp + hp, run.hero.max_hp)
end

-- `cause` is for the tombstone: "killed by a jackal".
function body.kill(cause: string)
    run.disturb()
    run.finish("died", cause)
end

-- `source` is "a jackal" or "a falling rock".
function body.hurt(damage: number, source: string)
    run.disturb()
    run.hero.hp -= damage
    if run.hero.hp < 1 and not hooks.fire("dying") then
        body.kill(`killed by {source}`)
    end
end

function body.poison(source: string)
    local poison = tables.combat.poison
    local roll = dice.d(poison.die)
    if body.has("poison resistance") then
        run.say("The poison does nothing to you.")
    elseif roll <= poison.deadly then
        run.say("The poison is deadly.")
        body.kill(`poisoned by {source}`)
    elseif roll <= poison.deadly + poison.weakening then
        run.say("The poison saps your strength.")
        body.change_strength(-dice.roll(poison.strength))
    else
        run.say("The poison burns.")
        body.hurt(dice.roll(poison.damage), source)
    end
end

-- The points that take a hero of this level to the next.
local function points_after(level: number): number
    return if level < 1 then 0 else HERO.first_level_points * 2 ^ (level - 1)
end

local function hp_for_level(): number
    local roll = dice.d(HERO.level_hp.die)
    return if roll < HERO.level_hp.again_under then dice.d(HERO.level_hp.die) else roll
end

function body.gain_level()
    local hero = run.hero
    local hp, energy = hp_for_level(), 1 + dice.d(hero.level // 2 + 1)
    hero.hp, hero.max_hp, hero.mana, hero.max_mana =
        hero.hp + hp, hero.max_hp + hp, hero.mana + energy, hero.max_mana + energy
    if hero.level < HERO.top_level then
        hero.experience = math.max(hero.experience, points_after(hero.level))
        hero.level += 1
        run.say(`You reach experience level {hero.level}.`)
    end
end

function body.lose_level(source: string)
    local hero, hp = run.hero, hp_for_level()
    if hero.level == 1 then
        body.kill(`drained by {source}`)
        return
    end
    hero.level -= 1
    hero.experience, hero.max_hp = points_after(hero.level - 1), math.max(1, hero.max_hp - hp)
    hero.hp = math.clamp(hero.hp - hp, 1, hero.max_hp)
    run.say(`You sink to experience level {hero.level}.`)
end

function body.earn(points: number)
    local hero = run.hero
    hero.experience += points
    if hero.level < HERO.top_level and hero.experience >= points_after(hero.level) then
        body.gain_level()
    end
end

function body.hunger(): string
    local food, hunger = run.hero.food, tables.hunger
    if food <= hunger.weak then
        return if food <= hunger.fainting then "Fainting" else "Weak"
    end
    return if food <= hunger.hungry then "Hungry" elseif food > hunger.satiated then "Satiated" else ""
end

return body
