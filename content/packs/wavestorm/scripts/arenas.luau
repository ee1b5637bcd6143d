--!strict
-- Battles between players. Signing up is consent, so only the host's `pvp = "off"` bars them.

local commands = require("scripts/commands")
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

local arenas = {}
-- Those who have signed up, in order. Each has a `player`, a `room`, a `mode` and a `side`.
local function signed_up(): { any }
    return game.data("entries", {})
end

local function strike_off(player: Thing): boolean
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
    strike_off(player)
end)
hooks.add("departed", function(player: Thing)
    strike_off(player)
end)
hooks.add("entered", function(fighter: any)
    strike_off(fighter.thing)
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

function arenas.muster(room: Thing, mode: string)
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

local function why_not(call: any): string?
    return if travel.place(call.hero.place).kind ~= "arena"
        then "That is for the arenas. 'teleport' leads there from any town."
        elseif game.pvp() == "off" then "This server has no fighting between players."
        else nil
end

local function sign_up(call: any, mode: string, side: string): string?
    local refusal, player = why_not(call), call.player
    if refusal then
        return refusal
    end
    local room = player:room()
    strike_off(player)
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

commands.add("melee", "peace", function(call: any)
    return sign_up(call, "melee", call.player:name())
end)

commands.add("team", "peace", function(call: any)
    return if call.text:match("^%w+$") and #call.text <= 12
        then sign_up(call, "team", call.text)
        else "A team's name is one short word."
end)

commands.add("withdraw", "peace", function(call: any)
    return if strike_off(call.player) then "You withdraw." else "You have not signed up."
end)

commands.add("brawl", "peace", function(call: any): string?
    local refusal, place, battle = why_not(call), travel.place(call.hero.place), nil
    if refusal then
        return refusal
    end
    for _, other in field.battles_at(place, "brawl") do
        battle = if #other.fighters < RULES.most then other else battle
    end
    call.player:act("{Actor} {enter|enters} the free-for-all.", { to = "others" })
    local fighter = entering.hero(
        battle or field.open(place, "brawl"),
        call.player,
        call.player:name(),
        STARTS[1 + random(#STARTS)]
    )
    views.introduce(
        fighter,
        "Anyone may come in, and 'yield' gets you out. Whoever fells you takes some experience."
    )
    field.say(fighter, "{Actor} {are|is} in the free-for-all.")
    return nil
end)

commands.add("yield", "battle", function(call: any): string?
    local fighter, battle = call.fighter, call.fighter.battle
    if battle.mode == "journey" then
        return "These foes take no surrender. Try 'escape'."
    elseif battle.mode ~= "brawl" and not fighter.dead then
        fighter.yields = true
        return "You will leave when you next defeat someone, or fall."
    end
    field.say(fighter, "{Actor} {leave|leaves} the battle.")
    endings.leave({ fighter })
    endings.review(battle)
    return nil
end)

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
    for _, fighter in if battle.mode == "journey" then {} else endings.heroes_of(battle) do
        if battle.mode == "brawl" and fighter.dead then
            harm.revive(fighter, 100, STARTS[1 + random(#STARTS)])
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

return arenas
