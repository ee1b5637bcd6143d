--!strict
-- Counts what a hero does towards its errands.

local errands = require("scripts/journeys/errands")
local guidance = require("scripts/journeys/guidance")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local travel = require("scripts/journeys/travel")
local ways = require("scripts/journeys/ways")

local function advance(fighter: any, errand: any, by: number)
    local hero = fighter.hero
    hero.quests[errand.id] = math.min(errand.needs, hero.quests[errand.id] + by)
    local news = if errands.is_met(hero, errand)
        then guidance.progress(hero, errand)
        else `{hero.quests[errand.id]} of {errand.needs}.`
    results.tell(fighter.thing, `{errand.name}: {news}`)
end

-- Why a battle that was won does not count.
local function shortfall(fighter: any, errand: any): string?
    local seconds, health = math.ceil(fighter.battle.clock), 100 * fighter.hp // fighter.max_hp
    return if seconds > (errand.seconds or seconds)
        then `that took {seconds} seconds, and {errand.seconds} are allowed.`
        elseif
            health < (errand.health or health)
        then `you have {health}% of your health, and need {errand.health}%.`
        else nil
end

hooks.add("spoils", function(fighter: any, slain: { any })
    for _, errand in errands.unmet(fighter.hero) do
        local felled = 0
        for _, foe in slain do
            felled += if foe.kind.id == errand.foe then 1 else 0
        end
        if felled > 0 then
            advance(fighter, errand, felled)
        elseif errand.count and not errand.foe and errand.place == fighter.battle.place.id then
            local why_not = shortfall(fighter, errand)
            if why_not then
                results.tell(fighter.thing, `{errand.name}: {why_not}`)
            else
                advance(fighter, errand, 1)
            end
        end
    end
end)

hooks.add("acted", function(fighter: any, action: any)
    -- Escape is a technique in name only.
    if not fighter.hero or fighter.battle.mode ~= "journey" or action.does == "escape" then
        return
    end
    for _, errand in errands.unmet(fighter.hero) do
        if errand.deed == action.kind then
            advance(fighter, errand, 1)
        end
    end
end)

hooks.add("arrived", function(hero: any, player: Thing, place: any)
    for _, errand in errands.unmet(hero) do
        local made = hero.quests[errand.id]
        local stop = errand.stops and errand.stops[made + 1]
        if stop and stop.place == place.id then
            local following = errand.stops[made + 2]
            local onward = if following
                then ways.sentence(hero, player, following.place)
                else ` Now go to {travel.name(errand.to)}.`
            hero.quests[errand.id] = made + 1
            player:tell(`{errand.name}: {stop.text}{onward}`)
        end
    end
end)

return true
