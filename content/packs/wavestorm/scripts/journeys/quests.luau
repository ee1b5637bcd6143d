--!strict
-- Towns give errands, and pay for them, as a hero walks in.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local errands = require("scripts/journeys/errands")
local growth = require("scripts/heroes/growth")
local guidance = require("scripts/journeys/guidance")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local market = require("scripts/gear/market")
local travel = require("scripts/journeys/travel")

require("scripts/journeys/tallies")

local quests = {}

local function pay(hero: any, player: Thing, errand: any)
    local gift = errand.gift and catalogue.by_id[errand.gift]
    if gift and not backpack.add(hero, gift) then
        player:tell(
            `A gift waits for you in {travel.name(errand.to)}. Come back with room in your backpack. To make some now, 'sell' or 'discard' something, and type 'errands'.`
        )
        return
    end
    for _, item in errands.goods(hero, errand) do
        backpack.remove(hero, item)
    end
    hero.quests[errand.id] = errands.DONE
    player:tell(
        `Errand done: {errand.name}. {errand.thanks}{if gift then ` You are given the {gift.name}.` else ""}`
    )
    growth.reward(player, heroes.fighter(hero), errand.experience, errand.omnis)
end

local function is_due(hero: any, errand: any, place: any): boolean
    return errand.to == place.id and errands.is_taken(hero, errand) and errands.is_met(hero, errand)
end

-- Gives and pays for all that a place can.
function quests.visit(hero: any, player: Thing, place: any)
    -- A boss that was beaten early goes first, so that nobody is asked to lead up to it.
    for _, errand in errands.all do
        if errand.town == place.id and errands.has_beaten(hero, errand) and errands.is_open(hero, errand) then
            hero.quests[errand.id] = 0
        end
        if is_due(hero, errand, place) then
            pay(hero, player, errand)
        end
    end
    -- In order of level, so that paying for one errand opens the next.
    for _, errand in errands.all do
        if errand.town == place.id and errands.is_open(hero, errand) then
            hero.quests[errand.id] = 0
            if is_due(hero, errand, place) then
                pay(hero, player, errand)
            else
                player:tell(`New errand: {errand.name}. {errand.text}`)
            end
        end
    end
end

hooks.add("arrived", function(hero: any, player: Thing, place: any)
    if place.kind ~= "town" then
        return
    end
    quests.visit(hero, player, place)
    local advice = guidance.advice(hero, player)
    if advice then
        player:tell(advice)
    end
end)

hooks.add("waveshifted", function(hero: any, player: Thing)
    quests.visit(hero, player, travel.place(hero.place))
end)

-- A strong party can take a new hero through errands far above it, so that pay is its own only once it has grown to them.
hooks.add("endowment", function(omnis: number, hero: any): number
    for _, errand in errands.all do
        local gift = errand.gift and catalogue.by_id[errand.gift]
        if errands.is_done(hero, errand) and errand.level > hero.highest then
            omnis += errand.omnis + (if gift then market.worth(backpack.make(gift)) else 0)
        end
    end
    return omnis
end)

return quests
