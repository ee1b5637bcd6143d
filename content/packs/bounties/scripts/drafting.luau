--!strict
-- Draws up one bill of each kind for a level.

local bills = require("scripts/bills")
local dice = require("base:library/dice")
local pay = require("scripts/pay")
local survey = require("scripts/survey")
local words = require("base:library/words")

-- `fights` lists the level of each fight that the work asks for, or is reckoned as.
type Draft = { goals: { bills.Goal }, fights: { number } }
type Drafter = (ground: survey.Ground, low: number, level: number, steps: { [string]: number }) -> Draft?

-- Work is sought this far below the player's level, and further only where there is none.
local REACHES = { 2, 4, 8, math.huge }

local function shuffled_where(residents: { Resident }, fits: (Resident) -> boolean): { Resident }
    local found = {}
    for _, resident in residents do
        if fits(resident) then
            table.insert(found, resident)
        end
    end
    return dice.shuffled(found)
end

local function common_foes(ground: survey.Ground, low: number, level: number, least: number): { Resident }
    return shuffled_where(ground.foes, function(foe)
        return foe.level >= low and foe.level <= level and foe.phases == 0 and foe.count >= least
    end)
end

local function goal(deed: string, resident: Resident, count: number): bills.Goal
    local name = if count > 1 then resident.name:gsub("^an? ", "") else bills.definite(resident.name)
    return { deed = deed, name = name, monster = resident.id, room = resident.room, count = count, done = 0 }
end

local function errand(level: number, ground: survey.Ground, steps: number): { number }
    local fights = tables.terms.errand_fights + steps // tables.terms.steps_a_fight
    return table.create(fights, math.min(level, ground.high))
end

local drafters: { [string]: Drafter } = {}

-- It asks for no more than the area holds at once, so that no time goes on waiting.
function drafters.cull(ground, low, level)
    local foe = common_foes(ground, low, level, 3)[1] or common_foes(ground, low, level, 2)[1]
    if not foe then
        return nil
    end
    local count = math.min(foe.count, 6 + random(3))
    return { goals = { goal("kill", foe, count) }, fights = table.create(count, foe.level) }
end

function drafters.quarry(ground, low, level)
    local foe = shuffled_where(ground.foes, function(one)
        return one.count == 1 and one.level >= low + 2 and one.level <= level + 1
    end)[1]
    if not foe then
        return nil
    end
    local fights = if foe.phases > 0 then tables.terms.boss_fights else tables.terms.quarry_fights
    return { goals = { goal("kill", foe, 1) }, fights = table.create(fights, foe.level) }
end

function drafters.round(ground, low, level)
    local foes = common_foes(ground, low, level, 2)
    local draft: Draft = { goals = {}, fights = {} }
    for place = 1, math.min(#foes, 4) do
        local count = math.min(foes[place].count, 3)
        table.insert(draft.goals, goal("kill", foes[place], count))
        for _ = 1, count do
            table.insert(draft.fights, foes[place].level)
        end
    end
    return if #draft.goals >= 3 then draft else nil
end

-- An errand goes only where there is also fighting for the level, so the town's are for beginners.
function drafters.message(ground, low, level, steps)
    local person = shuffled_where(ground.folk, function(one)
        return one.count == 1 and not one.name:match("^an? ")
    end)[1]
    if not person or #common_foes(ground, low, level, 1) == 0 then
        return nil
    end
    return { goals = { goal("deliver", person, 1) }, fights = errand(level, ground, steps[person.room]) }
end

function drafters.patrol(ground, low, level, steps)
    local goals: { bills.Goal } = {}
    local named: { [string]: boolean } = {}
    local farthest = 0
    for _, foe in common_foes(ground, low, level, 1) do
        local name = (game.room(foe.room) :: Thing):name()
        if #goals < 4 and not named[name] then
            named[name] = true
            farthest = math.max(farthest, steps[foe.room])
            table.insert(goals, { deed = "visit", name = name, room = foe.room, count = 1, done = 0 })
        end
    end
    table.sort(goals, function(one: bills.Goal, other: bills.Goal)
        return steps[one.room] < steps[other.room]
    end)
    return if #goals >= 3
        then { goals = goals, fights = errand(level, ground, farthest + 3 * #goals) }
        else nil
end

local function written(kind: string, ground: survey.Ground, level: number, draft: Draft): bills.Bill
    local xp, coins = 0, 0
    for _, fight in draft.fights do
        local fight_xp, fight_coins = pay.for_fights(fight, 1)
        xp += fight_xp
        coins += fight_coins
    end
    local first = draft.goals[1]
    if first.deed == "kill" then
        xp, coins = pay.share(xp, level), pay.share(coins, level)
    end
    local who = if kind == "cull" and not first.name:match("^[Tt]he ") then `the {first.name}` else first.name
    local line: string = dice.pick((tables.wording :: any)[kind])
    local text = line:gsub("WH%u+", { WHO = who, WHERE = ground.title })
    return {
        kind = kind,
        area = ground.title,
        level = level,
        text = words.capital(text),
        goals = draft.goals,
        xp = xp,
        coins = coins,
    }
end

local function draw_up(kind: string, world: survey.Survey, level: number): bills.Bill?
    for _, reach in REACHES do
        for _, ground in dice.shuffled(world.grounds) do
            local draft = drafters[kind](ground, level - reach, level, world.steps)
            if draft then
                return written(kind, ground, level, draft)
            end
        end
    end
    return nil
end

return function(level: number): { bills.Bill }
    local world = survey(level)
    local drawn: { bills.Bill } = {}
    for _, kind in { "cull", "quarry", "round", "message", "patrol" } do
        local bill = draw_up(kind, world, level)
        if bill then
            table.insert(drawn, bill)
        end
    end
    return drawn
end
