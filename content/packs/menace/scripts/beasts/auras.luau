--!strict
-- Monsters that do harm without a blow: by a splash, a gaze or a burst.

local beast = require("scripts/beasts/beast")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local AURAS = tables.beast_auras

beast.on("acid blob", "struck", function(monster: any, weapon: any)
    if dice.one_in(AURAS.acid.splash_one_in) then
        run.say("Acid spatters you!")
        body.hurt(dice.roll(AURAS.acid.damage), monsters.a(monster))
    end
    if weapon and dice.one_in(AURAS.acid.corrodes_one_in) then
        wonders.rust(weapon)
    end
end)

beast.on("floating eye", "struck", function(monster: any)
    local eye = AURAS.eye
    if monster.dead or monster.blind or not beast.meets_eye(monster) or dice.one_in(eye.spares_one_in) then
        return
    end
    local is_long = run.hero.level <= eye.long.to_level and dice.one_in(eye.long.one_in)
    monsters.tell(monster, "stares, and you cannot move!")
    body.disable(if is_long then eye.long.turns else dice.roll(eye.turns))
end)

beast.on("umber hulk", "turn", function(monster: any)
    if
        not (monster.blind or monster.peaceful or body.has("confused"))
        and tiles.distance(monster, run.hero) <= AURAS.hulk.reach
        and beast.meets_eye(monster)
        and dice.one_in(AURAS.hulk.one_in)
    then
        monsters.tell(monster, "catches your eye, and your head spins.")
        body.afflict("confused", dice.roll(AURAS.hulk.turns))
    end
end)

-- It leaves no corpse, and earns the hero nothing.
local function burst(monster: any, deed: string)
    monsters.tell(monster, deed)
    monster.dead = true
    monsters.remove(monster)
    hooks.fire("killed", monster, false)
    for _, item in monster.items do
        items.put(item, monster)
    end
end

beast.on("yellow light", "attack", function(monster: any): boolean
    burst(monster, "bursts!")
    if not body.is_blind() then
        run.say("The flash blinds you.")
        body.afflict("blind", dice.roll(AURAS.light_turns))
        sight.look()
    end
    return true
end)

beast.on("freezing sphere", "attack", function(monster: any): boolean
    local sphere = AURAS.sphere
    burst(monster, "bursts in a storm of ice!")
    if body.has("cold resistance") then
        run.say("The cold does nothing to you.")
    else
        local is_caught = sphere.duck - run.hero.level // sphere.levels_each > dice.d(tables.combat.die)
        run.say(if is_caught then "It catches you full on." else "You dodge the worst of it.")
        body.hurt(dice.roll(if is_caught then sphere.damage else sphere.ducked), monsters.a(monster))
    end
    return true
end)

return true
