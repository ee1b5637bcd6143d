--!strict
-- Beams, which are not seen and do not bounce, and what each does to a monster or to the hero.

local aiming = require("scripts/things/aiming")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local transmuting = require("scripts/magic/transmuting")
local wonders = require("scripts/wonders")
local words = require("base:library/words")

local ZAPPING = tables.zapping

-- Each part says whether it gave the wand away. A beam that is `harmless` angers nobody.
type Beam = { harmless: boolean?, monster: (monster: any, use: any) -> boolean, hero: () -> boolean }
local beams: { [string]: Beam } = {}

beams.striking = {
    monster = function(monster, use)
        if
            not run.hero.swallowed
            and dice.d(tables.combat.die) >= ZAPPING.striking.aim + monsters.kind(monster).ac
        then
            run.say(`An unseen fist misses {monsters.the(monster)}.`)
        else
            run.say(`An unseen fist slams into {monsters.the(monster)}.`)
            combat.harm(monster, magic.damage_to(monster, dice.roll(ZAPPING.striking.damage), use), true)
        end
        return true
    end,
    hero = function()
        run.say("An unseen fist slams into you!")
        body.hurt(dice.roll(ZAPPING.striking.damage), "their own force bolt")
        return true
    end,
}

beams["make invisible"] = {
    harmless = true,
    monster = function(monster)
        local is_seen = monsters.show(monster, "fades from sight.")
        monster.invisible = true
        return is_seen
    end,
    hero = function()
        return magic.effects["potion of invisibility"]({ power = 0 })
    end,
}

beams["slow monster"] = {
    monster = function(monster, use)
        if magic.is_resisted(monster, use) then
            return false
        end
        magic.change_pace(monster, false)
        return monsters.show(monster, "slows down.")
    end,
    hero = function()
        local was_fast = body.cure("hasted") or run.hero.innate.fast ~= nil
        run.hero.innate.fast = nil
        if was_fast then
            run.say("You slow down.")
        end
        return was_fast
    end,
}

beams["speed monster"] = {
    harmless = true,
    monster = function(monster)
        magic.change_pace(monster, true)
        return monsters.show(monster, "speeds up.")
    end,
    hero = function()
        local was_slow = not run.hero.innate.fast
        run.hero.innate.fast = true
        if was_slow then
            run.say("Your step quickens.")
        end
        return was_slow
    end,
}

beams["undead turning"] = {
    harmless = true,
    monster = function(monster, use)
        if not monsters.kind(monster).is.undead then
            return false
        end
        local is_seen, resists = monsters.show(monster, "cringes."), monsters.resists(monster, use.power)
        if not resists then
            monster.fleeing = dice.roll(ZAPPING.turning.scares)
        end
        combat.harm(monster, dice.roll(ZAPPING.turning.damage) // (if resists then 2 else 1), true)
        return is_seen
    end,
    hero = function()
        local is_undead = run.hero.form ~= nil and monsters.kind(run.hero.form).is.undead == true
        if is_undead then
            run.say("Your borrowed bones rattle with dread.")
            body.hurt(dice.roll(ZAPPING.turning.damage), "their own magic")
        end
        return is_undead
    end,
}

beams.polymorph = {
    monster = function(monster, use)
        local row = tables.monsters[dice.d(tables.wildlife.ordinary)]
        if table.find(ZAPPING.steadfast, monster.kind) or run.hero.wiped_out[row.glyph] then
            monsters.show(monster, "shudders.")
            return false
        elseif magic.is_resisted(monster, use) then
            return false
        end
        local is_seen = monsters.show(monster, `turns into {words.a(row.name)}!`)
        monsters.reshape(monster, row.name)
        return is_seen
    end,
    hero = function()
        hooks.fire("polymorph_self")
        return true
    end,
}

beams.cancellation = {
    monster = function(monster, use)
        if magic.is_resisted(monster, use) then
            return false
        end
        monster.cancelled, monster.invisible = true, nil
        return monsters.show(monster, "looks very ordinary.")
    end,
    hero = function()
        run.say("The magic drains out of all that you carry.")
        for _, item in run.hero.pack do
            transmuting.cancel(item)
        end
        pack.refit()
        return true
    end,
}

beams.teleportation = {
    monster = function(monster)
        local is_seen = monsters.show(monster, "vanishes!")
        wonders.teleport_monster(monster)
        return is_seen
    end,
    hero = function()
        wonders.teleport()
        return true
    end,
}

beams.probing = {
    harmless = true,
    monster = function(monster)
        local facts = `level {monster.level}, Hp {monster.hp}({monster.max_hp}), Ac {monsters.kind(monster).ac}`
            .. monsters.states(monster)
        for _, item in monster.items do
            facts ..= `, has {naming.full(item)}`
        end
        run.say(`{words.capital(monsters.a(monster))}: {facts}.`)
        return true
    end,
    hero = function()
        local hero = run.hero
        run.say(`You: level {hero.level}, Hp {hero.hp}({hero.max_hp}), Ac {body.ac()}, luck {hero.luck}.`)
        return true
    end,
}

local function touch_monster(beam: Beam, monster: any, use: any): boolean
    local is_plain = beam.monster(monster, use)
    if not beam.harmless and not monster.dead then
        combat.rouse(monster)
    end
    return is_plain
end

-- Its targets are listed first, so that nothing it moves or leaves is touched twice.
local function sweep(name: string, use: any): boolean
    local spot, left = { x = run.hero.x, y = run.hero.y }, dice.roll(ZAPPING.beam.reach)
    local met, lying, is_plain = {}, {}, false
    while left > 0 and tiles.is(run.level.grid:get(spot.x + use.way.x, spot.y + use.way.y), tiles.FLOWN) do
        spot = { x = spot.x + use.way.x, y = spot.y + use.way.y }
        local monster, pile = monsters.at(spot.x, spot.y), items.at(spot)
        met[#met + 1] = monster
        table.move(pile, 1, #pile, #lying + 1, lying)
        left -= 1 + (if monster then ZAPPING.beam.per_monster else 0)
    end
    for _, monster in met do
        is_plain = touch_monster(beams[name], monster, use) or is_plain
    end
    return transmuting.touch(name, lying) or is_plain
end

for name, beam in beams do
    magic.effects[`wand of {name}`] = function(use)
        local swallower = monsters.with_id(run.hero.swallowed)
        if aiming.is_here(use.way) and not use.way.z then
            return beam.hero()
        elseif swallower then
            return touch_monster(beam, swallower, use)
        elseif use.way.z then
            return use.way.z > 0 and transmuting.touch(name, items.at(run.hero))
        end
        return sweep(name, use)
    end
end

return true
