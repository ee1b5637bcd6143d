--!strict
-- The passing of turns.

local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local HERO, HUNGER, WILD = tables.hero, tables.hunger, tables.wildlife
-- One handler does about this many monsters' turns, and tells this many messages. The rest waits for a timer.
local MOST_WORK, MOST_TOLD = 700, 100
local TRAIL = { over = tiles.FLOWN, square = "+" }
local ENDINGS: { [string]: string } = {
    blind = "You can see again.",
    confused = "Your head clears.",
    hallucinating = "Everything looks dull again.",
    hasted = "You slow down.",
    invisible = "You can see your hands again.",
    levitation = "You drift down to the floor.",
}
local PANGS: { [string]: string } = {
    Hungry = "You are getting hungry.",
    Weak = "You are weak with hunger.",
    Fainting = "You are faint with hunger.",
}

local time = {}

local function move_monsters()
    local hero, level = run.hero, run.level
    level.grid:spread({ hero }, WILD.scent, TRAIL)
    for _, monster in level.monsters do
        minds.tend(monster)
    end
    local has_acted = {}
    for _, monster in game.turn_order(level.monsters, monsters.TURN) do
        if
            not monster.dead
            and not hero.fate
            and run.level == level
            and monsters.at(monster.x, monster.y) == monster
        then
            minds.act(monster, not has_acted[monster])
            has_acted[monster] = true
        end
    end
end

local function count_down()
    local timers, ended = run.hero.timers, {}
    for trait, left in timers do
        timers[trait] = if left > 1 then left - 1 else nil
        if left <= 1 then
            table.insert(ended, trait)
        end
    end
    table.sort(ended)
    for _, trait in ended do
        if not hooks.fire("timed_out", trait) and ENDINGS[trait] and not body.has(trait) then
            run.say(ENDINGS[trait])
        end
    end
end

local function recover()
    local hero, healing, energy = run.hero, HERO.healing, HERO.energy
    if hero.level >= healing.from_level and hero.turn % healing.quick_turns == 0 then
        body.heal(dice.d(hero.level - healing.from_level + 1))
    elseif
        body.has("regeneration")
        or (
            hero.level < healing.from_level
            and hero.turn % (healing.turns - healing.per_level * hero.level) == 0
        )
    then
        body.heal(1)
    end
    if hero.mana < hero.max_mana and hero.turn % (energy.turns - hero.level // energy.levels_each) == 0 then
        hero.mana = math.min(hero.max_mana, hero.mana + dice.d(hero.level // energy.die_levels + 1))
    end
end

local function digest()
    local hero = run.hero
    hero.food -= 1 + (if hero.turn % HUNGER.ring_turns == 0 then hero.rings else 0)
    if hero.turn % 2 == 0 then
        hero.food -= (if body.has("regeneration") then 1 else 0) + (if body.has("hunger") then 1 else 0)
    end
    local hunger = body.hunger()
    if hunger ~= hero.hunger and PANGS[hunger] then
        run.say(PANGS[hunger])
    end
    hero.hunger = hunger
    if hero.food < -(HUNGER.starving.base + HUNGER.starving.per_level * hero.level) then
        body.kill("starved to death")
    elseif hunger == "Fainting" and not hero.helpless and dice.one_in(HUNGER.faint.one_in) then
        run.say("You faint.")
        body.disable(dice.roll(HUNGER.faint.turns), "You come round.")
    end
end

local function pass_turn()
    local hero = run.hero
    hero.turn += 1
    local denied = if body.has("hasted")
        then HERO.speed.hasted
        elseif body.has("fast") then HERO.speed.fast
        else nil
    if not denied or hero.turn % denied ~= 0 then
        move_monsters()
    end
    if dice.one_in(WILD.wanderer_one_in) then
        local spot = monsters.free_spot()
        if spot and not run.level.grid:sees(spot.x, spot.y) then
            monsters.make(nil, spot)
        end
    end
    if not hero.fate then
        count_down()
        recover()
        digest()
        hooks.fire("each_turn")
    end
end

local function stop_for_newcomer(known: { any })
    local threats = sight.threats()
    for _, monster in threats do
        if not table.find(known, monster) then
            run.say(`You stop for {monsters.the(monster)}.`)
            return
        end
    end
end

-- Plays on until the hero has a choice to make. Says whether it had to stop short.
function time.pass(): boolean
    local hero, work = run.hero, 0
    sight.look()
    while not hero.fate and not hero.asking and (hero.owed > 0 or hero.helpless or hero.doing) do
        if work > MOST_WORK or run.told > MOST_TOLD then
            return true
        end
        work += 4 + #run.level.monsters
        local threats = hero.doing and sight.threats()
        if hero.owed == 0 and not hero.helpless then
            run.occupations[hero.doing.what](hero.doing)
            if hero.owed == 0 then
                run.disturb()
            end
            sight.look()
        end
        if (hero.owed > 0 or hero.helpless) and not hero.fate and not hero.asking then
            local was_helpless = hero.owed == 0
            hero.owed = math.max(0, hero.owed - 1)
            pass_turn()
            if was_helpless and hero.helpless and not hero.fate then
                hero.helpless = if hero.helpless > 1 then hero.helpless - 1 else nil
                if not hero.helpless then
                    run.say(hero.waking)
                end
            end
        end
        if hero.doing and threats then
            stop_for_newcomer(threats)
        end
    end
    sight.look()
    return false
end

return time
