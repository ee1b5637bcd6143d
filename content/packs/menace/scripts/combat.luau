--!strict
-- Blows between the hero and monsters, and monsters' deaths.

local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")

local COMBAT, POINTS = tables.combat, tables.experience
local combat = {}

local function points_for(monster: any): number
    local kind, level = monsters.kind(monster), monster.level
    local function by_glyph(rule: { glyphs: string, each: number }): number
        return if rule.glyphs:find(kind.glyph, 1, true) then rule.each * level else 0
    end
    return 1
        + level ^ 2
        + (if kind.ac < POINTS.armoured.under
            then POINTS.armoured.each * (POINTS.armoured.from - kind.ac)
            else 0)
        + (if level > POINTS.great.above then POINTS.great.points else 0)
        + by_glyph(POINTS.nasty)
        + by_glyph(POINTS.deadly)
        + (if kind.is.swims then POINTS.eel else 0)
end

local function leave_remains(monster: any, by_hero: boolean)
    local kind = monsters.kind(monster)
    for _, item in monster.items do
        items.put(item, monster)
    end
    monster.items = {}
    if by_hero and not monster.no_loot and dice.one_in(tables.wildlife.loot_one_in) then
        items.put(items.random(), monster)
    end
    if kind.weight > 0 and (kind.is.large or dice.one_in(tables.wildlife.corpse_one_in)) then
        items.put({ kind = "corpse", count = 1, of = monster.kind, made = run.hero.turn }, monster)
    end
end

function combat.kill(monster: any, by_hero: boolean)
    if monster.dead then
        return
    elseif by_hero then
        run.say(
            `You {if monsters.kind(monster).is.undead then "destroy" else "kill"} {monsters.the(monster)}!`
        )
    else
        monsters.show(monster, "is killed!")
    end
    monster.dead = true
    monsters.remove(monster)
    monsters.special(monster, "died", by_hero)
    hooks.fire("killed", monster, by_hero)
    leave_remains(monster, by_hero)
    if by_hero then
        local cost = COMBAT.luck_for_killing
        body.change_luck(
            (if monster.peaceful or monster.tame or monster.was_peaceful then cost.peaceful else 0)
                + (if monsters.kind(monster).is.human and not monsters.kind(monster).is.unique
                    then cost.human
                    else 0)
                + (if monster.kind == "unicorn" then cost.unicorn else 0)
        )
        body.earn(points_for(monster))
    end
end

-- The hero has done something hostile to it.
function combat.rouse(monster: any)
    monster.asleep, monster.hidden, monster.disguise = nil, nil, nil
    if monster.peaceful and not monster.tame then
        monster.peaceful, monster.was_peaceful = nil, true
        monsters.tell(monster, "gets angry!")
        hooks.fire("angered", monster)
    end
end

-- Says whether it died.
function combat.harm(monster: any, damage: number, by_hero: boolean): boolean
    monster.hp -= damage
    if monster.hp < 1 then
        combat.kill(monster, by_hero)
    elseif by_hero then
        combat.rouse(monster)
    end
    return monster.dead == true
end

function combat.weapon_dice(weapon: any, monster: any): string
    local kind = items.kind(if weapon.kind == "pick-axe" then { kind = "club" } else weapon)
    return (if monsters.kind(monster).is.large then kind.large else kind.small) or COMBAT.bare
end

local function to_hit(monster: any, weapon: any): number
    local hero, bonus = run.hero, COMBAT.bonus
    return hero.luck
        + hero.level
        + monsters.kind(monster).ac
        + body.strength_bonus().to_hit
        + (if weapon then (weapon.plus or 0) + (items.kind(weapon).to_hit or 0) else 0)
        - math.max(0, body.load() - body.capacity() + COMBAT.load.slack) // COMBAT.load.per_point
        + (if monster.asleep or monster.fleeing then bonus.unaware else 0)
        + (if monster.frozen then bonus.frozen else 0)
        + (if hero.trapped then bonus.trapped else 0)
        + (hooks.fire("to_hit", weapon) or 0)
end

-- Whether something thrown at it hits.
function combat.throw_lands(monster: any, bonus: number): boolean
    local aim = run.hero.level
        + tables.throwing.to_hit
        + monsters.kind(monster).ac
        + body.strength_bonus().to_hit
    return run.hero.swallowed ~= nil or aim + bonus >= dice.d(COMBAT.die)
end

-- What the hero adds to the dice of a blow or a throw.
function combat.damage_bonus(monster: any, weapon: any): number
    local bonus = body.strength_bonus().damage + (run.hero.grants["increase damage"] or 0)
    return hooks.fold("damage_bonus", bonus, monster, weapon)
end

function combat.attack(monster: any)
    local weapon = pack.weapon()
    run.spend()
    if hooks.fire("before_attack", monster, weapon) then
        return
    elseif to_hit(monster, weapon) <= dice.d(COMBAT.die) then
        run.say(`You miss {monsters.the(monster)}.`)
        combat.rouse(monster)
        return
    end
    local is_swung = weapon and not items.kind(weapon).is.missile
    local damage = dice.roll(if is_swung then combat.weapon_dice(weapon, monster) else COMBAT.bare)
        + (if is_swung then weapon.plus or 0 else 0)
        + combat.damage_bonus(monster, weapon)
    if math.max(1, damage) < monster.hp then
        run.say(`You hit {monsters.the(monster)}.`)
    end
    combat.harm(monster, math.max(1, damage), true)
    hooks.fire("hero_hit", monster, weapon)
    monsters.special(monster, "struck", weapon)
end

-- Whether one of a monster's attacks gets through.
function combat.lands(monster: any): boolean
    local ac, bonus = body.ac(), COMBAT.bonus
    local is_unseen = monster.blind or body.has("invisible")
    local chance = (if ac < 0 then -random(-ac) else ac)
        + monster.level
        + (if run.hero.helpless then bonus.helpless else 0)
        + (if is_unseen then bonus.unseen else 0)
    return chance > dice.d(COMBAT.die)
end

-- One attack with these dice. Says whether it landed.
function combat.strike_hero(monster: any, form: string): boolean
    local landed = combat.lands(monster)
    monsters.tell(monster, if landed then "hits!" else "misses.")
    if landed then
        body.hurt(math.max(1, dice.roll(form) + math.min(0, body.ac())), monsters.a(monster))
    end
    return landed
end

-- All of a monster's attacks. Its special's `attack` may stand in for them, and its `hit` follows any that landed.
function combat.assault(monster: any)
    monster.hidden, monster.disguise = nil, nil
    run.disturb()
    if not monster.cancelled and monsters.special(monster, "attack") then
        return
    end
    local landed = {}
    for place, form in monsters.kind(monster).attacks do
        landed[place] = not run.hero.fate and combat.strike_hero(monster, form)
    end
    if table.find(landed, true) and not monster.cancelled and not run.hero.fate then
        monsters.special(monster, "hit", landed)
    end
end

-- One monster's attacks on another. Says whether the other died.
function combat.brawl(monster: any, other: any): boolean
    other.asleep, other.hidden, other.disguise = nil, nil, nil
    for _, form in monsters.kind(monster).attacks do
        local landed = monsters.kind(other).ac + monster.level > dice.d(COMBAT.die)
        if monsters.is_seen(monster) or monsters.is_seen(other) then
            monsters.tell(monster, `{if landed then "hits" else "misses"} {monsters.the(other)}.`)
        end
        if landed and combat.harm(other, dice.roll(form), false) then
            return true
        end
    end
    return false
end

return combat
