--!strict
-- The `read` command, and the scrolls that act on the hero or on monsters.
--
-- `hero.dazing_touch` confuses the next monster that is hit. A scroll of scare monster that was put down is `worn_thin`.

local ask = require("scripts/ask")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local play = require("scripts/play")
local rays = require("scripts/magic/rays")
local run = require("scripts/run")
local wonders = require("scripts/wonders")

local READINGS, POWER = tables.readings, tables.combat.power.scroll
local BLANK, SCARE = "scroll of blank paper", "scroll of scare monster"
local effects = magic.effects

effects["scroll of identify"] = function(use)
    local rule = READINGS.identify
    if use.confused then
        run.say("It tells you, at some length, what it is.")
    else
        wonders.identify(if dice.one_in(rule.more_one_in) then dice.roll(rule.more) else 1)
    end
    return true
end

effects["scroll of confuse monster"] = function(use)
    if use.confused then
        run.say("Sparks run up your arms, and into your own head.")
        body.afflict("confused", dice.roll(READINGS.touch.backfires))
        return false
    end
    run.say("Dizzy sparks gather on your knuckles.")
    run.hero.dazing_touch = true
    return true
end

hooks.add("hero_hit", function(monster: any)
    if run.hero.dazing_touch and not monster.dead then
        run.hero.dazing_touch = nil
        run.say("The sparks leap from your knuckles.")
        if not magic.is_resisted(monster, { power = POWER }) then
            monster.confused = dice.roll(READINGS.touch.confuses)
            monsters.show(monster, "reels.")
        end
    end
end)

effects["scroll of create monster"] = function(use)
    local rule, is_seen = READINGS.creation, false
    local count = 1
        + (if dice.one_in(rule.crowd_one_in) then dice.roll(rule.crowd) else 0)
        + (if use.confused then rule.confused else 0)
    for _ = 1, count do
        local monster = monsters.make(if use.confused then rule.confused_kind else nil, run.hero)
        is_seen = is_seen or (monster ~= nil and monsters.is_seen(monster))
    end
    run.say(if is_seen then "The air thickens, and you have company." else "The air stirs.")
    return is_seen
end

effects["wand of create monster"] = effects["scroll of create monster"]

effects["scroll of teleportation"] = function(use)
    if use.confused then
        wonders.level_teleport()
    else
        wonders.teleport()
    end
    return true
end

effects["scroll of fire"] = function(use)
    local rule, hero = READINGS.fire, run.hero
    local damage = if use.confused then rule.confused else dice.roll(rule.damage)
    run.say(if use.confused then "It smoulders in your fingers." else "Flames roar up all round you!")
    if body.has("fire resistance") then
        run.say("The fire does nothing to you.")
    else
        hero.max_hp = math.max(1, hero.max_hp - (if use.confused then 0 else damage))
        body.hurt(damage, "a scroll of fire")
    end
    local scorched: { any } = if use.confused then {} else magic.monsters_within(rule.reach)
    for _, monster in scorched do
        if not table.find(rays.fire.immune, monster.kind) then
            local times = if table.find(rays.fire.bane, monster.kind) then rule.frail_times else 1
            combat.harm(monster, (2 * damage + 1) // 3 * times, true)
        end
    end
    return true
end

effects[SCARE] = function(use)
    local is_plain = false
    run.say(if use.confused then "A thin whimper fills the air." else "A dreadful cackle fills the air.")
    for _, monster in run.level.monsters do
        if monster.tame or not run.level.grid:sees(monster.x, monster.y) then
            continue
        elseif use.confused then
            monster.asleep, monster.frozen, monster.fleeing = nil, nil, nil
        elseif not magic.is_resisted(monster, use) then
            monster.asleep, monster.fleeing = nil, dice.roll(READINGS.scares)
            is_plain = monsters.show(monster, "turns tail.") or is_plain
        end
    end
    return is_plain
end

hooks.add("scares", function(monster: any): boolean
    return monster.kind ~= "Wizard of Yendor" and items.find_at(run.hero, SCARE) ~= nil
end)

-- It guards one spot, or it would make its owner safe everywhere.
hooks.add("dropped", function(item: any)
    if item.kind == SCARE and not item.for_sale then
        item.worn_thin = true
    end
end)

hooks.add("before_pick_up", function(item: any): boolean
    if item.worn_thin then
        run.say(`You touch {naming.the(item)}, and are left with dust.`)
        hooks.fire("used_up", items.lift(item))
        magic.learn(SCARE)
    end
    return item.worn_thin == true
end)

effects["scroll of taming"] = function(use)
    local rule, is_plain = READINGS.taming, false
    run.say("A soothing hum fills the air.")
    for _, monster in magic.monsters_within(if use.confused then rule.confused_reach else rule.reach) do
        local name = monsters.the(monster)
        if not monster.tame and not magic.is_resisted(monster, use) and hooks.fire("tame", monster) then
            run.say(`You have made a friend of {name}.`)
            is_plain = true
        end
    end
    return is_plain
end

effects["scroll of genocide"] = function(use)
    if use.confused then
        ask.answers.genocide(if run.hero.form then run.hero.form.glyph else "@", 1)
    else
        wonders.genocide()
    end
    return true
end

function ask.answers.read(scroll: any)
    if not magic.is_a("scroll", scroll, "read") then
        if items.kind(scroll).class == "spellbook" then
            run.say("To learn its spell, transcribe it with X.")
        end
        return
    elseif scroll.kind == BLANK then
        run.say("There is not a word on it.")
        magic.learn(BLANK)
        return
    end
    local is_confused = body.has("confused")
    pack.use_up(scroll)
    run.spend()
    run.say(
        `You {if is_confused then "garble" else "speak"} the words{if body.is_blind()
            then " from memory"
            else ""}, and the scroll crumbles.`
    )
    magic.learn_or_call(scroll.kind, effects[scroll.kind]({ power = POWER, confused = is_confused }))
end

on.verb(play.command("read", function()
    ask.item("read", "scroll", "read")
end))
