--!strict
-- Battles between players. Signing up is consent, so only the host's `pvp = "off"` bars them.

local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local stakes = require("scripts/battle/stakes")
local travel = require("scripts/journeys/travel")
local turns = require("scripts/battle/turns")
local views = require("scripts/battle/views")

local RULES = tables.arenas
local STARTS = {
    entering.WEST,
    entering.EAST,
    { x = 5, y = 0 },
    { x = 5, y = 10 },
    { x = 0, y = 0 },
    { x = 10, y = 10 },
    { x = 10, y = 0 },
    { x = 0, y = 10 },
}

local bouts = {}

function bouts.any_start(): Spot
    return STARTS[1 + random(#STARTS)]
end

-- Those who have signed up, in order. Each has a `player`, a `room`, a `mode` and a `side`.
local function signed_up(): { any }
    return game.data("entries", {})
end

function bouts.strike_off(player: Thing): boolean
    local entries = signed_up()
    for place, entry in entries do
        if entry.player == player then
            table.remove(entries, place)
            return true
        end
    end
    return false
end

hooks.add("arrived", function(_: any, player: Thing)
    bouts.strike_off(player)
end)
hooks.add("departed", function(player: Thing)
    bouts.strike_off(player)
end)
hooks.add("entered", function(fighter: any)
    bouts.strike_off(fighter.thing)
end)

-- Those who are still here, and their sides.
local function list_of(room: Thing, mode: string): ({ any }, { string })
    local list, sides = {}, {}
    for _, entry in signed_up() do
        local is_listed = #list < RULES.most and entry.room == room and entry.mode == mode
        if
            is_listed
            and entry.player:exists()
            and entry.player:room() == room
            and heroes.open(entry.player)
        then
            table.insert(list, entry)
            if not table.find(sides, entry.side) then
                table.insert(sides, entry.side)
            end
        end
    end
    return list, sides
end

function bouts.muster(room: Thing, mode: string)
    local list, sides = list_of(room, mode)
    room:set(`mustering {mode}`, nil)
    if #sides < 2 or game.pvp() == "off" then
        room:tell("There is nobody to fight after all.")
        return
    end
    local battle = field.open(travel.place_of(room), mode)
    for _, entry in list do
        entering.hero(
            battle,
            entry.player,
            entry.side,
            STARTS[((table.find(sides, entry.side) :: number) - 1) % #STARTS + 1]
        )
    end
    battle.pot = stakes.new_pot()
    for _, fighter in battle.fighters do
        views.introduce(fighter, `The {if mode == "team" then "team battle" else "melee"} begins!`)
    end
end

function bouts.sign_up(player: Thing, mode: string, side: string): string?
    local room = player:room()
    bouts.strike_off(player)
    table.insert(signed_up(), { player = player, room = room, mode = mode, side = side })
    local list = if mode == "team" then `team {side}` else "the melee"
    player:act("{Actor} {sign|signs} up for {list}.", { values = { list = list } })
    player:tell("Signing up is your consent to fight. The losers pay the winners, in experience and omnis.")
    local _, sides = list_of(room, mode)
    if #sides > 1 and not room:get(`mustering {mode}`) then
        room:set(`mustering {mode}`, true)
        room:after(RULES.muster, "muster", mode)
        room:tell(`It begins in {RULES.muster} seconds.`)
    end
    return if #sides > 1 then nil else "It begins once there is someone to fight."
end

hooks.add("fallen", function(victim: any, by: any)
    local victor = by and (by.master or by)
    if victim.battle.mode == "journey" or not victim.hero then
        return
    end
    victim.is_done = victim.yields
    if victor and victor.hero and not victor.gone and victor.side ~= victim.side then
        victor.is_done = victor.yields
        stakes.claim(victor, victim)
    end
end)

hooks.add("tick", function(battle: any)
    if battle.mode == "journey" then
        return
    end
    for _, fighter in endings.heroes_of(battle) do
        if battle.mode == "brawl" and fighter.dead then
            harm.revive(fighter, 100, bouts.any_start())
            fighter.lp = fighter.max_lp
            turns.wait(fighter, "start")
        elseif fighter.is_done then
            -- If that ended the battle, the winner stays for the prize.
            endings.review(battle)
            if not fighter.gone then
                endings.leave({ fighter })
            end
        end
    end
end)

-- Whoever leaves before the end gives up their stake, by whatever way they go.
hooks.add("leaving", function(fighter: any)
    if fighter.hero and fighter.battle.pot and not fighter.battle.is_over then
        stakes.forfeit(fighter)
    end
end)

hooks.add("decided", function(battle: any, winners: string?)
    if not battle.pot then
        return
    end
    local victors = {}
    for _, fighter in endings.heroes_of(battle) do
        if (fighter.own_side or fighter.side) == winners then
            results.tell(fighter.thing, "The battle is won.")
            table.insert(victors, fighter)
        elseif winners then
            results.tell(fighter.thing, "The battle is lost.")
            stakes.forfeit(fighter)
        else
            results.tell(fighter.thing, "The battle is drawn.")
        end
    end
    stakes.share(battle.pot, victors)
end)

return bouts
