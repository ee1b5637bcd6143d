--!strict
-- Tells a hero what to do next, and the way there.

local bounties = require("scripts/journeys/bounties")
local errands = require("scripts/journeys/errands")
local travel = require("scripts/journeys/travel")
local ways = require("scripts/journeys/ways")

local guidance = {}

local function destination(hero: any, errand: any): string?
    return if errands.is_met(hero, errand) or errand.bring
        then errand.to
        elseif errand.stops then errand.stops[hero.quests[errand.id] + 1].place
        else errand.place
end

function guidance.progress(hero: any, errand: any): string
    if errands.is_met(hero, errand) and errand.to == errand.town then
        return `Go back to {travel.name(errand.town)} for your pay.`
    elseif errand.shifts then
        return `{errand.text} So far: {hero.shifts} of {errand.shifts}, and energy level {hero.energy}.`
    elseif errand.count or (errand.stops and errand.needs > 1) then
        return `{errand.text} So far: {errands.count(hero, errand)} of {errand.needs}.`
    end
    return errand.text
end

-- Of the errands that pass a test, the one nearest to the hero's level.
local function nearest(hero: any, test: (any, any) -> boolean): any
    local best: any = nil
    for _, errand in errands.all do
        local is_nearer = not best or math.abs(errand.level - hero.level) < math.abs(best.level - hero.level)
        if is_nearer and test(hero, errand) then
            best = errand
        end
    end
    return best
end

-- What to do, if no errand in hand suits the hero's level.
function guidance.advice(hero: any, player: Thing): string?
    local margin = tables.journeys.suits
    local taken, open = nearest(hero, errands.is_taken), nearest(hero, errands.is_open)
    local gap = if taken then math.abs(taken.level - hero.level) else math.huge
    if open and gap > margin and math.abs(open.level - hero.level) < gap then
        local too_soon = if open.level > hero.level + margin
            then " Until then, a 'bounty' will bring you on."
            else ""
        local way = ways.sentence(hero, player, open.town)
        return `{travel.name(open.town)} has work for level {open.level}.{way}{too_soon}`
    elseif hero.bounty then
        return nil
    elseif not taken then
        return "Every town still has a 'bounty' to give, and every boss a 'rematch'."
    elseif
        taken.level > hero.level + margin or (taken.shifts and hero.energy < tables.growth.waveshift.level)
    then
        return `You are not quite ready for '{taken.name}'. A town's 'bounty' will bring you on.`
    end
    return nil
end

function guidance.listing(hero: any, player: Thing): string
    local lines, done, total = {}, 0, 0
    for _, errand in errands.all do
        if errands.is_taken(hero, errand) then
            local way = ways.sentence(hero, player, destination(hero, errand))
            table.insert(
                lines,
                `{errand.name} (level {errand.level}). {guidance.progress(hero, errand)}{way}`
            )
        end
        done += if errands.is_done(hero, errand) then 1 else 0
        total += if errands.is_passed(hero, errand) then 0 else 1
    end
    if hero.bounty then
        table.insert(lines, bounties.progress(hero, player))
    end
    local advice = guidance.advice(hero, player)
    table.insert(lines, `You have done {done} of {total} errands.{if advice then ` {advice}` else ""}`)
    return table.concat(lines, "\n")
end

return guidance
