--!strict
-- Every way out of a battle.

local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local growth = require("scripts/heroes/growth")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local statuses = require("scripts/battle/statuses")
local travel = require("scripts/journeys/travel")

local endings = { FADES = "The battle fades, and nothing is lost." }

-- All at once, so that what has changed hands is never in two packs or in none.
function endings.save(battle: any)
    for _, fighter in battle.fighters do
        local sheet = fighter.hero and fighter.thing:sheet()
        if sheet then
            if battle.mode == "journey" then
                heroes.record_health(fighter)
            end
            for name, value in fighter.hero do
                if name ~= "this_battle" then
                    sheet[name] = entering.copy(value)
                end
            end
        end
    end
end

local function take_off(fighter: any)
    hooks.fire("left", fighter)
    field.remove(fighter)
    if fighter.hero then
        statuses.strip(fighter.thing)
    else
        fighter.thing:destroy()
    end
end

function endings.leave(fighters: { any })
    local leaving = table.clone(fighters)
    for _, fighter in leaving do
        hooks.fire("leaving", fighter)
    end
    endings.save(leaving[1].battle)
    for _, fighter in leaving do
        take_off(fighter)
    end
    for _, fighter in leaving do
        if fighter.hero then
            travel.resume(fighter.thing)
        end
    end
end

-- Nothing is saved, and the players are left for the caller.
function endings.abandon(battle: any)
    field.close(battle)
    for _, fighter in table.clone(battle.fighters) do
        field.remove(fighter)
    end
    field.forget(battle)
end

-- The player has left the game or the realm. Only a quit is punished, and in a free-for-all not even that.
function endings.desert(fighter: any)
    local mode = fighter.battle.mode
    if not fighter.thing:is_linked() then
        results.keep(fighter.thing, "Your link was gone too long, and you left the battle undecided.")
    elseif not fighter.dead and mode ~= "brawl" then
        local pay: (Thing, any) -> () = if mode == "journey"
            then growth.pay_for_escape
            else growth.pay_for_quitting
        pay(fighter.thing, fighter.hero)
    end
    hooks.fire("leaving", fighter)
    endings.save(fighter.battle)
    take_off(fighter)
    fighter.thing:close_menu()
    endings.review(fighter.battle)
end

function endings.heroes_of(battle: any, side: string?): { any }
    local found = {}
    for _, fighter in battle.fighters do
        if fighter.hero and (not side or (fighter.own_side or fighter.side) == side) then
            table.insert(found, fighter)
        end
    end
    return found
end

-- Ends the battle if one side is left. A fighter under another's control still counts for its `own_side`.
function endings.review(battle: any)
    local standing, sides = nil, 0
    for _, fighter in battle.fighters do
        local side = fighter.own_side or fighter.side
        if not fighter.dead and not fighter.is_summoned and side ~= standing then
            standing, sides = side, sides + 1
        end
    end
    if battle.is_over or (#endings.heroes_of(battle) > 0 and (sides > 1 or battle.mode == "brawl")) then
        return
    end
    hooks.fire("narrating", battle)
    field.close(battle)
    hooks.fire("decided", battle, if sides == 1 then standing else nil)
    if #battle.fighters > 0 then
        endings.leave(battle.fighters)
    end
    field.forget(battle)
end

return endings
