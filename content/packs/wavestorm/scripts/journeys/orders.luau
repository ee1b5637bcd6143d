--!strict
-- The commands of journeys.

local encounters = require("scripts/journeys/encounters")
local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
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
        encounters.begin(call.player, place)
        return nil
    end)
)

on.verb(
    "challenge",
    orders.in_peace(function(call)
        local place = travel.place(call.hero.place)
        if encounters.battle_of_party(call.player) then
            return join(call)
        elseif not place.boss then
            return "No boss lives here."
        end
        local boss = travel.boss_of(place, call.hero) :: string
        local escort: { string } = FOES[boss].escort or {}
        call.player:room():tell(FOES[boss].text)
        encounters.begin(call.player, place, { boss, table.unpack(escort) })
        return nil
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
        return quests.listing(call.hero)
    end)
)
