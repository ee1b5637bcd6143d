--!strict
-- The game's loop. A choice changes the sheet, and then this plays on until the next choice is needed.
-- All that is under way is on the sheet, so a lost link or a restart resumes at the same point.

local death = require("scripts/death")
local decrees = require("scripts/decrees")
local dice = require("scripts/dice")
local duel = require("scripts/duel")
local events = require("scripts/events")
local foes = require("scripts/fight/foes")
local growth = require("scripts/growth")
local hero = require("scripts/hero")
local land = require("scripts/land")
local places = require("scripts/places")
local recap = require("scripts/recap")
local rings = require("scripts/rings")
local round = require("scripts/fight/rounds")
local routines = require("scripts/routines")

-- `S` is `Sheet?` for those that a player with no hero may make.
export type Choices<S = Sheet> = { [string]: (player: Thing, sheet: S, text: string) -> () }

local steps: { [string]: (Thing, Sheet) -> () } = { landing = places.land, event = events }
local STEP_ORDER = { "landing", "prowlers", "upkeep", "event" }

function steps.prowlers(player: Thing, sheet: Sheet)
    local is_exposed = not sheet.cloaked and sheet.chamber == 0 and not land.is_throne(sheet)
    if is_exposed and not duel.seek(player, sheet) and dice.happens(tables.land.monster_chance) then
        foes.meet(player, sheet)
    end
end

function steps.upkeep(player: Thing, sheet: Sheet)
    local recovery = tables.hero.recovery
    growth.advance(player, sheet)
    growth.age(player, sheet)
    sheet.energy += hero.most_energy(sheet) / recovery.share + sheet.level // recovery.levels + recovery.base
    rings.tend(player, sheet)
    hero.trim(sheet)
end

local function take_step(player: Thing, sheet: Sheet): boolean
    for _, name in STEP_ORDER do
        if sheet.due and sheet.due[name] then
            sheet.due[name] = nil
            steps[name](player, sheet)
            return true
        end
    end
    sheet.due = nil
    return false
end

local function menu_for(sheet: Sheet?): string
    if not sheet then
        return "types"
    elseif sheet.duel or sheet.question then
        return if sheet.duel then "duel" else sheet.question.menu
    elseif sheet.foe or sheet.trade then
        return if sheet.foe then "fight" else "post"
    end
    return if sheet.chamber > 0 then "wormhole" else "roam"
end

-- Says whether there may be more to do.
local function play_on(player: Thing, sheet: Sheet): boolean
    if sheet.doom then
        return death(player, sheet)
    elseif sheet.duel or sheet.question or (sheet.trade and not sheet.foe) then
        return false
    elseif sheet.foe and sheet.foe.waiting then
        return routines.press_on(player, sheet)
    elseif sheet.foe then
        round(player, sheet)
    elseif sheet.decree and player:is_linked() then
        decrees(player, sheet)
    elseif not take_step(player, sheet) then
        hero.trim(sheet)
        places.settle(player, sheet)
        return duel.seek(player, sheet) or routines.go_on(player, sheet)
    end
    return true
end

-- These two menus go with a numbered list, which lasts as long as they do.
local function expect_numbers(player: Thing, sheet: Sheet?)
    if menu_for(sheet) == "pick" then
        player:expect_number("pick")
    elseif sheet and menu_for(sheet) == "post" then
        player:expect_number(`buy {sheet.trade.wanted or ""}`)
    end
end

local play = {}

function play.advance(first: Thing)
    local player: Thing? = first
    while player do
        if player:exists() and hero.is_present(player) then
            local is_moving = player:sheet() ~= nil
            while is_moving do
                is_moving = play_on(player, player:sheet())
            end
            routines.stop(player:sheet())
            player:open_menu(menu_for(player:sheet()))
            places.settle(player, player:sheet())
            expect_numbers(player, player:sheet())
        end
        player = table.remove(hero.stirred, 1)
    end
end

-- A sheet can change while its menu is open, as when an admin edits it.
local function is_at(sheet: Sheet?, menu: string): boolean
    return menu == menu_for(sheet)
end

-- Sets the handlers of a menu, or with none of the realm.
-- A ring that has taken over chooses among `whims` in the player's stead.
function play.serve<S>(on: any, menu: string?, handlers: Choices<S>, whims: { string }?)
    for name, handler in handlers do
        on.verb(name, function(event: any)
            local player, sheet = event.self, event.self:sheet()
            recap.clear(player)
            if sheet then
                growth.count_time(sheet)
            end
            if menu and not is_at(sheet, menu) then
                player:tell("Something else has come first.")
            elseif not (whims and rings.overrules(player, sheet)) then
                handler(player, sheet, event.text)
            elseif not sheet.doom then
                handlers[dice.pick(whims)](player, sheet, "")
            end
            play.advance(player)
        end)
    end
    -- A duel may begin under any menu, and its timer belongs to that menu's script.
    on.timer("duel", function(event: any)
        local sheet = event.self:sheet()
        if sheet then
            duel.check_time(event.self, sheet)
            play.advance(event.self)
        end
    end)
end

return play
