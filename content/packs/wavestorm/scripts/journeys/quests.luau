--!strict
-- Errands, which towns give and pay for as a hero walks in. `hero.quests` has a count of foes for each, or DONE.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local growth = require("scripts/heroes/growth")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local market = require("scripts/gear/market")
local results = require("scripts/battle/results")
local travel = require("scripts/journeys/travel")

local DONE = "done"
local ERRANDS: { any } = {}
for id, row in tables.errands :: any do
    local errand = table.clone(row)
    errand.id, errand.to = id, row.to or row.town
    table.insert(ERRANDS, errand)
end
table.sort(ERRANDS, function(one: any, other: any)
    return one.level < other.level
end)

local quests = {}

local function is_taken(hero: any, errand: any): boolean
    return type(hero.quests[errand.id]) == "number"
end

local function is_met(hero: any, errand: any): boolean
    return hero.quests[errand.id] >= (errand.count or 0)
        and hero.shifts >= (errand.shifts or 0)
        and (not errand.boss or hero.bosses[errand.boss] == true)
end

local function progress(hero: any, errand: any): string
    return if is_met(hero, errand) and errand.to == errand.town
        then `Go back to {travel.name(errand.town)} for your pay.`
        elseif errand.count then `{errand.text} So far: {hero.quests[errand.id]} of {errand.count}.`
        else errand.text
end

local function pay(hero: any, player: Thing, errand: any)
    local gift = errand.gift and catalogue.by_id[errand.gift]
    if gift and not backpack.add(hero, gift) then
        player:tell(`A gift waits for you in {travel.name(errand.to)}. Come back with room in your backpack.`)
        return
    end
    hero.quests[errand.id] = DONE
    player:tell(
        `Errand done: {errand.name}. {errand.thanks}{if gift then ` You are given the {gift.name}.` else ""}`
    )
    growth.reward(player, heroes.fighter(hero), errand.experience, errand.omnis)
end

-- In order of level, so that paying for one errand opens the next.
local function visit(hero: any, player: Thing, place: any)
    for _, errand in ERRANDS do
        local is_open = not errand.after or hero.quests[errand.after] == DONE
        if errand.town == place.id and is_open and not hero.quests[errand.id] then
            hero.quests[errand.id] = 0
            if errand.to ~= place.id or not is_met(hero, errand) then
                player:tell(`New errand: {errand.name}. {errand.text}`)
            end
        end
        if errand.to == place.id and is_taken(hero, errand) and is_met(hero, errand) then
            pay(hero, player, errand)
        end
    end
end
hooks.add("arrived", visit)

-- A strong party can take a new hero through errands far above it, so that pay is its own only once it has grown to them.
hooks.add("endowment", function(omnis: number, hero: any): number
    for _, errand in ERRANDS do
        local gift = errand.gift and catalogue.by_id[errand.gift]
        if hero.quests[errand.id] == DONE and errand.level > hero.highest then
            omnis += errand.omnis + (if gift then market.worth(backpack.make(gift)) else 0)
        end
    end
    return omnis
end)

hooks.add("waveshifted", function(hero: any, player: Thing)
    visit(hero, player, travel.place(hero.place))
end)

hooks.add("spoils", function(fighter: any, slain: { any })
    local hero = fighter.hero
    for _, errand in ERRANDS do
        local before = hero.quests[errand.id]
        for _, foe in slain do
            if foe.kind.id == errand.foe and is_taken(hero, errand) then
                hero.quests[errand.id] = math.min(errand.count, hero.quests[errand.id] + 1)
            end
        end
        if hero.quests[errand.id] ~= before then
            local count = `{hero.quests[errand.id]} of {errand.count}.`
            results.tell(
                fighter.thing,
                `{errand.name}: {if is_met(hero, errand) then progress(hero, errand) else count}`
            )
        end
    end
end)

function quests.listing(hero: any): string
    local lines, done = {}, 0
    for _, errand in ERRANDS do
        if is_taken(hero, errand) then
            table.insert(lines, `{errand.name} (level {errand.level}). {progress(hero, errand)}`)
        end
        done += if hero.quests[errand.id] == DONE then 1 else 0
    end
    local advice = if #lines == 0 and done < #ERRANDS then " Other towns have more." else ""
    table.insert(lines, `You have done {done} of {#ERRANDS} errands.{advice}`)
    return table.concat(lines, "\n")
end

return quests
