--!strict
-- The script of every town, wild, dungeon and arena. `tables.places` has each one's figures.

local colours = require("scripts/magic/colours")
local encounters = require("scripts/journeys/encounters")
local errands = require("scripts/journeys/errands")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local travel = require("scripts/journeys/travel")
local words = require("base:library/words")

-- Long enough for those who follow to arrive.
local AMBUSH = 0.1
-- Seconds between updates of a resting hero's prompt.
local BREATH = 5

local function is_weary(hero: any): boolean
    return hero.health < 1 or hero.light < 1
end

local function rest(player: Thing)
    -- It is noted so that walking on starts no second timer.
    player:set("is_resting", true)
    player:after(BREATH, "rest")
end

on.timer("rest", function(event)
    local player = event.self
    local hero = player:realm() == "wavestorm:wavestorm"
        and not field.fighter_of(player)
        and heroes.open(player)
    player:set("is_resting", nil)
    if not (hero and is_weary(hero)) then
        return
    end
    heroes.record_health(heroes.fighter(hero))
    if is_weary(hero) then
        rest(player)
    else
        player:tell("Your health and light are full.")
    end
end)

local function survey(place: any, hero: any): string
    local hour, season = colours.sky(place)
    local sky = `It is {hour} in {season}.`
    if place.kind == "town" then
        return `{sky} You are rested.`
    end
    local is_daunting = place.level >= hero.level + tables.journeys.daunting
    return `{sky} Foes here are of level {place.level}{if is_daunting then ", far above you" else ""}.`
end

on.before_enter(function(event)
    local place, hero = travel.place_of(event.self), event.who:kind() == "player" and heroes.open(event.who)
    return if hero then travel.why_barred(place, hero) else nil
end)

on.enter(function(event)
    local player, place = event.who, travel.place_of(event.self)
    local hero = player:kind() == "player" and heroes.open(player)
    if not hero then
        return
    end
    hero.place = place.id
    if place.kind == "town" then
        hero.town, hero.towns[place.id], hero.health, hero.light = place.id, true, 1, 1
    elseif is_weary(hero) and not player:get("is_resting") then
        rest(player)
    end
    if event.how == "walk" then
        player:tell(survey(place, hero))
        results.forget(player)
    end
    hooks.fire("arrived", hero, player, place)
    if event.how ~= "walk" then
        return
    end
    local is_first, boss = #encounters.party(player) == 1, travel.boss_of(place, hero)
    local is_rematch = boss and hero.bosses[boss]
    boss = boss or errands.wanted(hero, place, "quarry")
    player:cancel("ambush")
    player:after(
        AMBUSH,
        "ambush",
        { room = event.self, is_first = is_first, boss = boss, is_rematch = is_rematch }
    )
end)

on.timer("ambush", function(event)
    local player, room = event.self, event.data.room
    local is_first, boss, is_rematch = event.data.is_first, event.data.boss, event.data.is_rematch
    if player:room() ~= room or field.fighter_of(player) then
        return
    end
    local place = travel.place_of(room)
    if encounters.battle_of_party(player) then
        player:tell("Your party is fighting here. Type 'join'.")
    elseif boss then
        local name = words.capital((tables.foes :: any)[boss].name)
        player:tell(
            if is_rematch
                then `{name} is beaten, but will give you a 'rematch'.`
                else `{name} is here. Wait for your health and light to return, and then 'challenge'.`
        )
    elseif is_first and chance(place.chance or 0) then
        encounters.begin(player, place)
    end
end)
