--!strict
-- Monsters that throw, shoot or breathe along a line.

local beast = require("scripts/beasts/beast")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local SHOTS = tables.beast_shots

local function arm(monster: any, kind: string, count: number?)
    table.insert(monster.items, items.plain(kind, count))
end

-- From two or more steps off, along one of the eight ways, with nothing and nobody between.
local function has_shot(monster: any): boolean
    local hero = run.hero
    local east, south, distance = hero.x - monster.x, hero.y - monster.y, tiles.distance(monster, hero)
    if
        distance < 2
        or distance > SHOTS.reach
        or (east ~= 0 and south ~= 0 and math.abs(east) ~= math.abs(south))
        or monster.peaceful
        or monster.fleeing
        or monster.blind
        or monster.confused
    then
        return false
    end
    for step = 1, distance - 1 do
        local x, y = monster.x + step * math.sign(east), monster.y + step * math.sign(south)
        if monsters.at(x, y) or not tiles.is(run.level.grid:get(x, y), tiles.FLOWN) then
            return false
        end
    end
    return true
end

-- `land` is told the missile, and whether it hit.
local function shoots(name: string, kind: string, deed: string, land: (any, any, boolean) -> ())
    beast.on(name, "turn", function(monster: any, may_attack: boolean): boolean
        local missiles = may_attack and beast.carried(monster, kind)
        if not (missiles and has_shot(monster) and dice.one_in(SHOTS.one_in)) then
            return false
        end
        local has_hit = combat.lands(monster)
        monsters.tell(monster, `{deed}, and {if has_hit then "hits!" else "misses."}`)
        land(monster, items.take(monster.items, missiles, 1), has_hit)
        return true
    end)
end

beast.on("centaur", "made", function(monster: any)
    if dice.one_in(SHOTS.centaur.armed_one_in) then
        arm(monster, "crossbow")
        arm(monster, "crossbow bolt", dice.roll(SHOTS.centaur.bolts))
    end
end)

shoots("centaur", "crossbow bolt", "looses a bolt", function(monster, bolt, has_hit)
    if has_hit then
        body.hurt(dice.roll(items.kind(bolt).small), monsters.a(monster))
    end
    items.put(bolt, run.hero)
end)

beast.on("giant", "made", function(monster: any)
    if dice.one_in(SHOTS.giant.armed_one_in) then
        arm(monster, "boulder")
    end
end)

shoots("giant", "boulder", "hurls a boulder", function(monster, boulder, has_hit)
    local hero = run.hero
    if has_hit then
        body.hurt(dice.roll(SHOTS.giant.damage), monsters.a(monster))
    end
    -- It stops short, since the hero cannot share a spot with it.
    items.put(
        boulder,
        { x = hero.x + math.sign(monster.x - hero.x), y = hero.y + math.sign(monster.y - hero.y) }
    )
end)

hooks.add("monster_stepped", function(monster: any)
    if monster.kind == "giant" and not monster.dead and beast.is_potent(monster) then
        local boulder = not beast.carried(monster, "boulder") and items.find_at(monster, "boulder")
        if boulder then
            table.insert(monster.items, items.lift(boulder))
        end
    end
end)

beast.on("Keystone Kop", "made", function(monster: any)
    monster.no_loot = true
    arm(monster, "cream pie", dice.roll(SHOTS.kop.pies))
    if dice.one_in(SHOTS.kop.club_one_in) then
        arm(monster, "club")
    elseif dice.one_in(SHOTS.kop.whistle_one_in) then
        arm(monster, "whistle")
    end
end)

shoots("Keystone Kop", "cream pie", "flings a cream pie", function(_, _, has_hit)
    if has_hit and not body.is_blind() then
        run.say("Your eyes are full of cream.")
        body.afflict("blind", dice.roll(SHOTS.kop.blinds))
        sight.look()
    end
end)

-- Says whether it did.
local function may_breathe(monster: any, damage: string): boolean
    if not dice.one_in(SHOTS.fire.one_in) then
        return false
    end
    monsters.tell(monster, "sends a jet of flame at you!")
    if dice.d(tables.combat.die) >= SHOTS.fire.aim + body.ac() then
        run.say("It roars past.")
    elseif body.has("fire resistance") then
        run.say("The fire does nothing to you.")
    else
        body.hurt(dice.roll(damage), monsters.a(monster))
    end
    return true
end

beast.on("dragon", "attack", function(monster: any): boolean
    return may_breathe(monster, SHOTS.fire.dragon)
end)

for name, damage in { dragon = SHOTS.fire.dragon, ["hell hound"] = SHOTS.fire.hound } :: { [string]: string } do
    beast.on(name, "turn", function(monster: any, may_attack: boolean): boolean
        return may_attack and has_shot(monster) and may_breathe(monster, damage)
    end)
end

return true
