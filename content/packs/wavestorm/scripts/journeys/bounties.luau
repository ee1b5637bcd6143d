--!strict
-- Work that never runs out. `hero.bounty` has a `foe`, its `place`, and how many have been `slain`.

local dice = require("base:library/dice")
local growth = require("scripts/heroes/growth")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local travel = require("scripts/journeys/travel")
local ways = require("scripts/journeys/ways")

local RULES = tables.bounties :: any
local FOES = tables.foes :: any

local bounties = {}

local function is_met(bounty: any): boolean
    return bounty.slain >= RULES.count
end

function bounties.progress(hero: any, player: Thing): string
    local bounty = hero.bounty
    if is_met(bounty) then
        return "Bounty: any town will pay you now."
    end
    local wanted = `{FOES[bounty.foe].name}, for {RULES.charges[bounty.foe]}`
    local where = `{travel.name(bounty.place)}, level {travel.place(bounty.place).level}`
    local way = ways.sentence(hero, player, bounty.place)
    return `Bounty: {wanted}. Last seen: {where}. So far: {bounty.slain} of {RULES.count}.{way}`
end

function bounties.wanted(hero: any, place: any): string?
    local bounty = hero.bounty
    return if bounty and bounty.place == place.id and not is_met(bounty) then bounty.foe else nil
end

-- Takes one from a town's board, in place of any other. Says whether there was one.
function bounties.take(hero: any, town: string): boolean
    local places = {}
    for _, id in RULES.boards[town] do
        local place = travel.place(id)
        if place.level <= hero.level + RULES.above and not travel.why_barred(place, hero) then
            table.insert(places, 1, place)
        end
    end
    if #places == 0 then
        return false
    end
    local place = places[dice.d(math.min(#places, RULES.choices))]
    hero.bounty = { foe = dice.pick(place.foes), place = place.id, slain = 0 }
    return true
end

hooks.add("spoils", function(fighter: any, slain: { any })
    local bounty = fighter.hero.bounty
    if not bounties.wanted(fighter.hero, fighter.battle.place) then
        return
    end
    local before = bounty.slain
    for _, foe in slain do
        bounty.slain += if foe.kind.id == bounty.foe then 1 else 0
    end
    if is_met(bounty) then
        results.tell(fighter.thing, bounties.progress(fighter.hero, fighter.thing))
    elseif bounty.slain > before then
        results.tell(fighter.thing, `Bounty: {bounty.slain} of {RULES.count}.`)
    end
end)

hooks.add("arrived", function(hero: any, player: Thing, place: any)
    local bounty = hero.bounty
    if place.kind ~= "town" or not bounty or not is_met(bounty) then
        return
    end
    local worth = RULES.count * travel.place(bounty.place).level * (FOES[bounty.foe].worth or 100) / 100
    hero.bounty = nil
    player:tell("The bounty is paid, and the notice taken down. There is another 'bounty' underneath.")
    growth.reward(
        player,
        heroes.fighter(hero),
        worth * tables.journeys.experience * RULES.percent.experience / 100,
        worth * tables.journeys.omnis * RULES.percent.omnis / 100
    )
end)

return bounties
