--!strict
-- The commands of journeys.

local bounties = require("scripts/journeys/bounties")
local encounters = require("scripts/journeys/encounters")
local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local errands = require("scripts/journeys/errands")
local field = require("scripts/battle/field")
local guidance = require("scripts/journeys/guidance")
local heroes = require("scripts/heroes/figures")
local orders = require("scripts/orders")
local quests = require("scripts/journeys/quests")
local travel = require("scripts/journeys/travel")
local views = require("scripts/battle/views")

local FOES = tables.foes :: any

local function join(call: orders.Call): string?
    local battle = encounters.battle_of_party(call.player)
    if not battle then
        return "Your party is not fighting here."
    elseif #endings.heroes_of(battle) >= tables.journeys.party or not field.has_room(battle) then
        return "That battle is full."
    end
    local fighter = entering.hero(battle, call.player, "heroes", entering.WEST)
    views.introduce(fighter, "The battle is under way.")
    field.say(fighter, "{Actor} {join|joins} in.")
    return nil
end

on.verb("join", orders.in_peace(join))

on.verb(
    "hunt",
    orders.in_peace(function(call)
        local place = travel.place(call.hero.place)
        if encounters.battle_of_party(call.player) then
            return join(call)
        elseif not place.foes then
            return if place.boss
                then "Only the boss lives here. Type 'challenge'."
                else "There is nothing to hunt here."
        end
        local wanted = errands.wanted(call.hero, place, "foe") or bounties.wanted(call.hero, place)
        encounters.begin(call.player, place, nil, wanted)
        return nil
    end)
)

on.verb(
    "challenge",
    orders.in_peace(function(call)
        local place = travel.place(call.hero.place)
        local boss = travel.boss_of(place, call.hero) or errands.wanted(call.hero, place, "quarry")
        if encounters.battle_of_party(call.player) then
            return join(call)
        elseif not boss then
            return "No boss lives here."
        end
        local escort: { string } = FOES[boss].escort or {}
        call.player:room():tell(FOES[boss].text)
        encounters.begin(call.player, place, { boss, table.unpack(escort) })
        return nil
    end)
)

on.verb(
    "rest",
    orders.in_peace(function(call)
        local now = heroes.fighter(call.hero)
        local lacking = 100 * (1 - math.min(now.hp / now.max_hp, now.lp / now.max_lp))
        local seconds = math.ceil(lacking / tables.growth.recovery)
        return if seconds > 0
            then `You get your breath back, and will be rested in {seconds} second{if seconds > 1
                then "s"
                else ""}.`
            else "You are rested already."
    end)
)

on.verb(
    "teleport",
    orders.in_peace(function(call)
        return travel.teleport(call.player, call.hero, call.text)
    end)
)

on.verb(
    "leave",
    orders.in_peace(function(call)
        call.player:move_to(game.room("glassworks"))
    end, { needs_no_hero = true })
)

on.verb(
    "errands",
    orders.anywhere(function(call)
        if not call.fighter then
            quests.visit(call.hero, call.player, travel.place(call.hero.place))
        end
        return guidance.listing(call.hero, call.player)
    end)
)

on.verb(
    "bounty",
    orders.in_peace(function(call)
        local hero, place = call.hero, travel.place(call.hero.place)
        if hero.bounty and call.text ~= "new" then
            return `{bounties.progress(hero, call.player)}\nIn a town, 'bounty new' changes it for another.`
        elseif place.kind ~= "town" then
            return "Bounties are posted in towns."
        elseif not bounties.take(hero, place.id) then
            return "Every notice here is for a stronger hero. Try an earlier town."
        end
        return bounties.progress(hero, call.player)
    end)
)
