--!strict
-- Levels and age.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local land = require("scripts/land")
local words = require("scripts/words")

local HERO, CURVE = tables.hero, tables.hero.levels
local growth = {}

function growth.level_for(experience: number): number
    if experience < CURVE.from then
        return math.floor((math.max(experience, 0) / CURVE.unit) ^ CURVE.power)
    end
    return math.floor((experience / CURVE.later_unit) ^ CURVE.later_power)
end

local function later_experience_for(level: number): number
    return math.ceil(CURVE.later_unit * level ^ (1 / CURVE.later_power))
end

function growth.experience_for(level: number): number
    local early = math.ceil(CURVE.unit * level ^ (1 / CURVE.power))
    return if early < CURVE.from then early else later_experience_for(level)
end

-- The later curve starts below the end of the first, so a hero who leaps onto it has further to go.
function growth.next_level_at(sheet: Sheet): number
    local level = sheet.level + 1
    return if sheet.experience < CURVE.from then growth.experience_for(level) else later_experience_for(level)
end

local function outgrow_crowns(player: Thing, sheet: Sheet)
    if sheet.level >= tables.crown.melting_level and sheet.crowns > 0 then
        words.say(
            player,
            `You have outgrown crowns. Yours become {words.figure(sheet.crowns * tables.crown.gold)} gold.`
        )
        sheet.gold += sheet.crowns * tables.crown.gold
        sheet.crowns = 0
    end
    if sheet.rank == "king" and sheet.crowns == 0 then
        sheet.rank = ""
        game.set("king", nil)
        land.owe(sheet, "landing")
        hero.announce(player, `{player:name()} has no crown, and the throne stands empty.`)
    end
end

local function join_council(player: Thing, sheet: Sheet)
    if sheet.level >= HERO.council_level and sheet.rank == "" then
        sheet.rank, sheet.ring = "council", nil
        hero.announce(player, `{player:name()} joins the council of the wise.`)
        words.say(
            player,
            "Your task now is the Holy Grail. Type 'intervene' for your powers, and 'help council'."
        )
        hero.honour(player, "council")
    end
end

function growth.advance(player: Thing, sheet: Sheet)
    local gained = growth.level_for(sheet.experience) - sheet.level
    if gained > 0 then
        local _, number = hero.type(sheet)
        local gains: any = tables.growth[number] or dice.pick(tables.growth)
        for figure, gain in gains do
            (sheet :: any)[figure] += gain * gained
        end
        sheet.level += gained
        hero.refresh(sheet)
        words.say(player, `You rise to level {words.figure(sheet.level)}!`, "good")
        player:tell(
            `Your strength is {words.figure(hero.strength(sheet))}, brains {words.figure(sheet.brains)} and `
                .. `magic level {words.figure(sheet.magic)}. You can walk {land.stride(sheet)} at a time.`
        )
    end
    outgrow_crowns(player, sheet)
    join_council(player, sheet)
    if gained > 0 then
        hero.record(player:name(), sheet, "still living")
        for _, quest in { "wanderer", "veteran" } do
            if sheet.level >= (HERO.honours :: any)[quest] then
                hero.honour(player, quest)
            end
        end
    end
    if sheet.level > HERO.retiring_level then
        sheet.doom = { cause = "retired in glory", final = true, retired = true }
    end
end

function growth.count_time(sheet: Sheet)
    sheet.age += math.clamp(game.now() - sheet.counted, 0, HERO.age.longest_pause)
    sheet.counted = game.now()
end

function growth.age(player: Thing, sheet: Sheet)
    if sheet.age // HERO.age.period <= sheet.agings then
        return
    end
    sheet.agings += 1
    for figure, share in HERO.age.keeps :: any do
        (sheet :: any)[figure] *= share
    end
    sheet.quicksilver = math.max(0, sheet.quicksilver - 1)
    sheet.quickness -= if sheet.quickness > HERO.age.least_quickness then 1 else 0
    words.say(player, "The years tell on you, and on your gear.", "danger")
end

return growth
