--!strict
-- The script of every town, wild, dungeon and arena. `tables.places` has each one's figures.

local encounters = require("scripts/journeys/encounters")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local travel = require("scripts/journeys/travel")

-- Long enough for those who follow to arrive.
local AMBUSH = 0.1

on.before_enter(function(event)
    local place, hero = travel.place_of(event.self), event.who:kind() == "player" and heroes.open(event.who)
    if hero and hero.shifts < (place.shifts or 0) then
        return `The light here throws you back. It takes {place.shifts} waveshift{if place.shifts > 1
            then "s"
            else ""} to pass.`
    end
    return nil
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
    end
    hooks.fire("arrived", hero, player, place)
    if event.how ~= "walk" then
        return
    end
    local is_first, has_boss = encounters.party(player)[2] == nil, place.boss and not hero.bosses[place.boss]
    wait(AMBUSH)
    if not player:exists() or player:room() ~= event.self or field.fighter_of(player) then
        return
    elseif encounters.battle_of_party(player) then
        player:tell("Your party is fighting here. Type 'join'.")
    elseif has_boss then
        player:tell("Something great is here. Type 'challenge' when you are ready.")
    elseif is_first and chance(place.chance or 0) then
        encounters.begin(player, place)
    end
end)
