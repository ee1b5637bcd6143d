--!strict
-- Throwing and shooting.

local aiming = require("scripts/things/aiming")
local ask = require("scripts/ask")
local body = require("scripts/body")
local carrying = require("scripts/carrying")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local gear = require("scripts/gear")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")
local writing = require("scripts/things/writing")

local THROWING = tables.throwing
local LAUNCHERS: { [string]: string } = THROWING.launchers :: any

local function tell(item: any, deed: string)
    run.say(`The {naming.doing(item, deed)}`)
end

local function land(item: any, spot: Spot)
    if items.kind(item).class == "potion" or table.find(THROWING.fragile, item.kind) then
        tell(item, if item.kind == "cream pie" then "splatter." else "smash.")
        hooks.fire("smashed", item, spot)
        hooks.fire("used_up", item)
    else
        hooks.fire("dropped", item, spot)
        items.put(item, spot)
    end
end

local function aim_bonus(item: any): number
    local launcher, weapon = LAUNCHERS[item.kind], pack.weapon()
    return (item.plus or 0)
        + (if not launcher
            then 0
            elseif weapon and weapon.kind == launcher then weapon.plus
            else THROWING.no_launcher)
        + (hooks.fire("to_hit", item) or 0)
end

local function wound(item: any, monster: any)
    local damage = dice.roll(combat.weapon_dice(item, monster))
        + item.plus
        + combat.damage_bonus(monster, item)
    tell(item, `hit {monsters.the(monster)}.`)
    local has_died = combat.harm(monster, math.max(1, damage), true)
    if not has_died and item.kind == "aklys" and dice.one_in(THROWING.aklys.tangles_one_in) then
        monster.frozen = math.max(monster.frozen or 0, dice.roll(THROWING.aklys.turns))
        monsters.tell(monster, "is tangled in the thong.")
    end
end

-- Says whether the item is gone.
local function strike(item: any, monster: any): boolean
    local kind = items.kind(item)
    if hooks.fire("thrown_at", monster, item) then
        return true
    elseif not combat.throw_lands(monster, aim_bonus(item)) then
        tell(item, `miss {monsters.the(monster)}.`)
        combat.rouse(monster)
        return false
    elseif item.kind == "cream pie" then
        monster.blind = dice.roll(THROWING.pie_blinds)
        monsters.tell(monster, "gets a face full of cream, and cannot see.")
        combat.rouse(monster)
    elseif kind.class == "weapon" or item.kind == "pick-axe" then
        wound(item, monster)
        if not kind.is.bunch or dice.one_in(THROWING.kept_one_in) then
            return false
        end
    else
        tell(item, `bounce off {monsters.the(monster)}.`)
        combat.rouse(monster)
        return false
    end
    hooks.fire("used_up", item)
    return true
end

local function fall_back(item: any)
    if item.kind == "cream pie" then
        body.afflict("blind", dice.roll(THROWING.pie_blinds))
        run.say("The pie comes down on your face.")
    elseif pack.worn("helmet") or items.kind(item).class ~= "weapon" then
        run.say("What goes up comes down on your head, and does no harm.")
    else
        tell(item, "come down on your head. Ouch!")
        body.hurt(dice.roll(THROWING.on_head), `a falling {item.kind}`)
    end
end

-- The loop that a boomerang flies, which ends where it began.
local function circle(way: Spot): (Spot, any)
    local bends, start = THROWING.boomerang.bends, math.atan2(way.y, way.x)
    return aiming.follow(#bends, function(place)
        local angle = start + bends[place] * math.pi / 4
        return { x = math.round(math.cos(angle)), y = math.round(math.sin(angle)) }
    end)
end

-- Says whether the hero caught it.
local function meet_boomerang(item: any): boolean
    if dice.d(tables.combat.die) <= THROWING.boomerang.catch + run.hero.level and not body.is_blind() then
        run.say("The boomerang circles back, and you catch it.")
        return true
    end
    run.say("The boomerang circles back, and hits you!")
    body.hurt(dice.roll(items.kind(item).small), "a boomerang")
    return false
end

-- Says whether it comes back to the hand.
local function fly(item: any, way: Spot, is_tethered: boolean): boolean
    local hero = run.hero
    local spot, monster
    if item.kind == "boomerang" then
        spot, monster = circle(way)
    else
        spot, monster = aiming.along(way, if is_tethered then THROWING.aklys.reach else THROWING.reach)
    end
    if monster and strike(item, monster) then
        return false
    elseif is_tethered then
        run.say("You haul the aklys back by its thong.")
        return true
    elseif item.kind == "boomerang" and not monster and tiles.distance(spot, hero) == 0 then
        local ahead = aiming.beside(way)
        if tiles.is(run.level.grid:get(ahead.x, ahead.y), tiles.FLOWN) and meet_boomerang(item) then
            return true
        end
    elseif not monster then
        run.say(`You throw {naming.the(item)}.`)
    end
    if monster and hero.swallowed == monster.id and not monster.dead then
        table.insert(monster.items, item)
    else
        land(item, spot)
    end
    return false
end

function ask.answers.throw_towards(way: any, data: { letter: string, count: number? })
    local hero, held = run.hero, ask.carried(data.letter)
    local was_wielded, item = held and held.used == "wielded", nil
    if aiming.is_here(way) and not way.z then
        run.say("You cannot throw something at yourself.")
        return
    elseif held then
        item = pack.take(held, 1)
    elseif data.letter == "$" and hero.gold > 0 then
        item = items.plain("gold piece", math.clamp(data.count or hero.gold, 1, hero.gold))
        hero.gold -= item.count
    else
        return
    end
    run.spend()
    writing.scuff(hero, tables.engraving.scuffs.throwing)
    item.dropped = nil
    if way.z and not hero.swallowed then
        if way.z < 0 then
            fall_back(item)
        else
            run.say(`You throw {naming.the(item)} at the floor.`)
        end
        land(item, hero)
    elseif fly(item, aiming.actual(way), was_wielded and item.kind == "aklys") then
        pack.add(item)
        item.letter = if hero.options.fixinv then data.letter else item.letter
        if was_wielded then
            gear.set_use(item, "wielded")
        end
    end
end

function ask.answers.throw(item: any, data: { count: number? })
    if item == "$" or carrying.may_part_with(item) then
        ask.direction(
            "throw_towards",
            { letter = if item == "$" then item else item.letter, count = data.count }
        )
    end
end

on.verb(play.command("throw", function()
    ask.item("throw", function(item: any)
        return item.used ~= "worn"
    end, "throw", nil, if run.hero.gold > 0 then "$" else nil)
end))

hooks.add("thrown_at", function(monster: any, item: any): boolean
    local kind, luck = items.kind(item), THROWING.gem_luck
    if monster.kind ~= "unicorn" or kind.class ~= "gem" then
        return false
    elseif kind.worth > 0 then
        body.change_luck(if naming.is_known(item.kind) then luck.known else luck.unknown)
    end
    monsters.tell(
        monster,
        `takes your gift {if kind.worth > 0 then "with a bow" else "with a sniff"}, and is gone.`
    )
    monster.peaceful, monster.asleep = true, nil
    hooks.fire("used_up", item)
    table.insert(monster.items, item)
    wonders.teleport_monster(monster)
    return true
end)
