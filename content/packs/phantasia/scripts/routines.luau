--!strict
-- `camp`, `journey` and `press` save typing. Each turn is an ordinary `rest`, `toward` or `melee`, with all its risks.

local actions = require("scripts/fight/actions")
local hero = require("scripts/hero")
local land = require("scripts/land")
local recap = require("scripts/recap")
local travel = require("scripts/travel")
local words = require("scripts/words")

-- Nothing need ever interrupt a cloaked hero.
local MOST_TURNS = 20
local WARY_SHARE = 0.5

local routines = {}

local function is_rested(sheet: Sheet): boolean
    return sheet.energy >= hero.most_energy(sheet)
end

function routines.camp(player: Thing, sheet: Sheet)
    if is_rested(sheet) then
        player:tell("Your energy is full already. 'rest' still gathers manna.")
    else
        player:tell("You make camp.")
        sheet.routine = { kind = "camp", turns = 0 }
    end
end

function routines.journey(player: Thing, sheet: Sheet, text: string)
    if text == "" and not sheet.goal then
        player:tell("Say where, as in 'journey 100 100' or 'journey post'.")
        return
    end
    local spot = if text == "" then words.spot(sheet.goal.x, sheet.goal.y) else text
    local x, y, distance = travel.destination(player, sheet, spot)
    if x and distance == 0 then
        sheet.goal = nil
        player:tell("You are there already.")
    elseif x then
        sheet.goal = { x = x, y = y }
        sheet.routine = { kind = "journey", turns = 0, region = (land.region(sheet)) }
        travel.tell_way(player, sheet, x, y)
    end
end

function routines.press(player: Thing, sheet: Sheet)
    sheet.routine = { kind = "press", turns = 1 }
    actions.melee(player, sheet, "")
end

-- For a hero whose foe is waiting. Says whether it struck again.
function routines.press_on(player: Thing, sheet: Sheet): boolean
    local routine = sheet.routine
    if not routine or routine.turns >= MOST_TURNS then
        return false
    elseif sheet.energy < hero.most_energy(sheet) * WARY_SHARE then
        words.say(player, "You are below half your energy, and stop to think.", "danger")
        return false
    end
    routine.turns += 1
    actions.melee(player, sheet, "")
    return true
end

local turns: { [string]: (Thing, Sheet) -> boolean } = {}

function turns.camp(player, sheet)
    if is_rested(sheet) then
        player:tell("You break camp with your energy full.")
        return false
    end
    travel.rest(player, sheet)
    return true
end

-- It halts in each new region, since the monsters there may be too much.
function turns.journey(player, sheet)
    local goal = sheet.goal
    if not goal or land.region(sheet) ~= sheet.routine.region then
        return false
    end
    local has_moved = travel.step(player, sheet, goal.x, goal.y)
    if not has_moved or (sheet.x == goal.x and sheet.y == goal.y) then
        sheet.goal = nil
    end
    return has_moved
end

-- Takes another turn unless something has befallen the hero, and says whether it did.
function routines.go_on(player: Thing, sheet: Sheet): boolean
    local routine = sheet.routine
    if not routine or routine.kind == "press" then
        return false
    end
    routine.turns += 1
    if routine.turns <= MOST_TURNS and recap.is_empty(player) and turns[routine.kind](player, sheet) then
        return true
    elseif routine.kind == "journey" and sheet.goal and sheet.chamber == 0 then
        words.show(player, "You halt. Type 'journey', or just 'j', to go on.", "quiet")
    end
    return false
end

-- None outlasts the command that began it, so nothing goes on without the player.
function routines.stop(sheet: Sheet?)
    if sheet then
        sheet.routine = nil
    end
end

return routines
