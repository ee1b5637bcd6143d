--!strict
-- Thrown potions: what they do to a monster, and what their vapour does to a hero who is too near.

local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local SPLASHES, VAPOUR = tables.splashes, tables.splashes.vapour
local USE = { power = tables.combat.power.potion }

-- Each is by the potion's name, and says whether it gave that away.
local splashes: { [string]: (monster: any) -> boolean } = {}
local vapours: { [string]: () -> boolean } = {}
-- No monster minds being splashed with these.
local KINDLY = { "healing", "extra healing", "gain strength", "restore strength" }

for _, name in KINDLY do
    splashes[name] = function(monster)
        monster.hp = monster.max_hp
        monsters.show(monster, "looks the picture of health.")
        return false
    end
    vapours[name] = function()
        if name:find("healing") then
            body.heal(VAPOUR.heals)
        else
            body.change_strength(math.min(VAPOUR.strength, run.hero.max_strength - run.hero.strength))
        end
        run.say("A whiff of it does you good.")
        return false
    end
end

local function inflicts(state: string, deed: string): (any) -> boolean
    return function(monster)
        if magic.is_resisted(monster, USE) then
            return false
        end
        monster[state] = dice.roll((SPLASHES :: any)[state])
        -- Two kinds confuse, so that gives neither away.
        return monsters.show(monster, deed) and state ~= "confused"
    end
end

splashes.confusion = inflicts("confused", "reels.")
splashes.booze = splashes.confusion
splashes.paralysis = inflicts("frozen", "goes rigid.")
splashes.blindness = inflicts("blind", "gropes about blindly.")

function splashes.sickness(monster)
    if magic.is_resisted(monster, USE) then
        return false
    end
    monster.max_hp = math.max(1, monster.max_hp // SPLASHES.sickness_divisor)
    monster.hp = math.max(1, monster.hp // SPLASHES.sickness_divisor)
    return monsters.show(monster, "turns green.")
end

function splashes.invisibility(monster)
    local is_seen = monsters.show(monster, "fades from sight.")
    monster.invisible = true
    return is_seen
end

function splashes.speed(monster)
    magic.change_pace(monster, true)
    return monsters.show(monster, "speeds up.")
end

splashes["holy water"] = function(monster)
    if not magic.is_unholy(monster) then
        return false
    end
    local is_seen = monsters.show(monster, "smokes and howls!")
    combat.harm(monster, dice.roll(tables.holiness.water), true)
    return is_seen
end

local function briefly(trait: string, news: string): () -> boolean
    return function()
        body.afflict(trait, dice.roll(VAPOUR.turns))
        run.say(news)
        return trait ~= "confused"
    end
end

vapours.confusion = briefly("confused", "The fumes make you giddy.")
vapours.booze = vapours.confusion
vapours.blindness = briefly("blind", "The fumes darken your eyes.")
vapours.speed = briefly("hasted", "The fumes put a spring in your step.")
vapours.invisibility = briefly("invisible", "The fumes make you flicker out of sight.")
vapours.hallucination = briefly("hallucinating", "The fumes are full of little rainbows.")

function vapours.paralysis()
    run.say("The fumes stiffen your limbs.")
    body.disable(dice.roll(VAPOUR.turns))
    return true
end

function vapours.sickness()
    run.say("The fumes turn your stomach.")
    if not body.has("poison resistance") then
        run.hero.hp = math.max(1, run.hero.hp - VAPOUR.sickens)
    end
    return true
end

local function give_off_vapour(potion: any, spot: Spot)
    local vapour = vapours[items.kind(potion).name]
    if
        vapour
        and tiles.distance(spot, run.hero) <= VAPOUR.reach
        and not dice.one_in(VAPOUR.escapes_one_in)
        and vapour()
    then
        magic.learn(potion.kind)
    end
end

hooks.add("thrown_at", function(monster: any, potion: any): boolean
    local kind = items.kind(potion)
    if kind.class ~= "potion" then
        return false
    end
    local has_hit, subject = combat.throw_lands(monster, 0), words.capital(naming.the(potion))
    run.say(
        if has_hit
            then `{subject} bursts over {monsters.the(monster)}.`
            else `{subject} misses {monsters.the(monster)}, and smashes.`
    )
    if has_hit then
        monster.hp = math.max(1, monster.hp - SPLASHES.cut)
        if splashes[kind.name] and splashes[kind.name](monster) then
            magic.learn(potion.kind)
        end
    end
    if not monster.dead and not table.find(KINDLY, kind.name) then
        combat.rouse(monster)
    end
    give_off_vapour(potion, monster)
    hooks.fire("used_up", potion)
    return true
end)

hooks.add("smashed", function(item: any, spot: Spot)
    if items.kind(item).class == "potion" then
        give_off_vapour(item, spot)
    end
end)

return true
