--!strict
-- Battles on a journey: who is in them, and what comes of them.

local dice = require("base:library/dice")
local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local growth = require("scripts/heroes/growth")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local travel = require("scripts/journeys/travel")
local views = require("scripts/battle/views")

require("scripts/journeys/foes")
require("scripts/journeys/honours")

local RULES = tables.journeys

local encounters = {}

-- The player, and then the others of their group who are here and may fight.
function encounters.party(player: Thing): { Thing }
    local party = { player }
    for _, other in player:room():livings() do
        local is_fit = other ~= player
            and other:kind() == "player"
            and other:is_linked()
            and player:is_ally(other)
        if is_fit and #party < RULES.party and heroes.open(other) then
            table.insert(party, other)
        end
    end
    return party
end

function encounters.battle_of_party(player: Thing): any
    local place = travel.place_of(player:room())
    for _, battle in field.battles_at(place, "journey") do
        local first = endings.heroes_of(battle)[1]
        if first and player:is_ally(first.thing) then
            return battle
        end
    end
    return nil
end

-- With no `ids` of foes, they are drawn from the place's, and one that is `wanted` is always among them.
function encounters.begin(player: Thing, place: any, ids: { string }?, wanted: string?): any
    local party, battle = encounters.party(player), field.open(place, "journey")
    local foes: { string } = ids or {}
    for _ = 1, if ids then 0 else dice.d(place.most) + #party // 2 do
        table.insert(foes, dice.pick(place.foes))
    end
    if wanted then
        foes[1] = wanted
    end
    battle.slain = {}
    for _, id in foes do
        entering.kind(battle, id, "foes", #party)
    end
    local fighters = {}
    for _, member in party do
        table.insert(fighters, entering.hero(battle, member, "heroes", entering.WEST))
    end
    fighters[1].lp = math.max(0, fighters[1].lp - fighters[1].max_lp * (#party - 1) * RULES.calling / 100)
    for _, fighter in fighters do
        views.introduce(fighter, "A battle begins!")
    end
    return battle
end

hooks.add("fallen", function(victim: any)
    local slain = victim.battle.slain
    if slain and victim.kind and not victim.is_summoned and not table.find(slain, victim) then
        table.insert(slain, victim)
    end
end)

-- A boss is beaten for the whole party, wherever they are. Its prize and honour are for those who fought, once each.
local function beat_boss(party: { any }, kind: any)
    for _, other in game.visitors() do
        local fighter = field.fighter_of(other)
        local hero = party[1].thing:is_ally(other) and (if fighter then fighter.hero else heroes.open(other))
        if hero and not hero.bosses[kind.id] then
            hero.bosses[kind.id] = true
            results.tell(other, kind.aftermath)
        end
    end
    for _, fighter in party do
        hooks.fire("boss_beaten", fighter.hero, fighter.thing, kind)
        if not fighter.hero.prizes[kind.id] and not hooks.fire("prize", fighter, kind) then
            fighter.hero.prizes[kind.id] = true
        end
    end
end

local function win(battle: any, party: { any })
    local worth = 0
    for _, foe in battle.slain do
        worth += foe.level * (foe.kind.worth or 100) / 100
    end
    worth *= 1 + (if #party > 1 then RULES.party_bonus / 100 else 0)
    for _, fighter in party do
        local share = worth * (if fighter.dead then RULES.fallen_share / 100 else 1)
        results.tell(fighter.thing, "The battle is won.")
        growth.reward(fighter.thing, fighter, share * RULES.experience, share * RULES.omnis)
        hooks.fire("spoils", fighter, battle.slain)
    end
    for _, foe in battle.slain do
        if foe.kind.boss then
            beat_boss(party, foe.kind)
        end
    end
end

hooks.add("decided", function(battle: any, winners: string?)
    local party = endings.heroes_of(battle)
    if battle.mode ~= "journey" or #party == 0 then
        return
    elseif winners == "heroes" then
        win(battle, party)
        return
    end
    for _, fighter in party do
        local hero = fighter.hero
        local lost = hero.omnis * RULES.defeat // 100
        hero.omnis, hero.place = hero.omnis - lost, hero.town
        results.tell(fighter.thing, `The battle is lost. You wake in town, {lost} omnis the poorer.`)
    end
end)

return encounters
