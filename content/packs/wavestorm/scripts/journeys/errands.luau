--!strict
-- Where a hero stands with each errand. `hero.quests` has a count for each that it has taken, or DONE.

local travel = require("scripts/journeys/travel")

local errands = { DONE = "done", all = {} :: { any } }

local by_id: { [string]: any } = {}
for id, row in tables.errands :: any do
    local errand = table.clone(row)
    errand.id, errand.to, errand.foe = id, row.to or row.town, row.foe or row.quarry
    errand.needs = if row.stops then #row.stops elseif row.quarry then 1 else row.count or 0
    errand.sequels = {}
    by_id[id] = errand
    table.insert(errands.all, errand)
end
table.sort(errands.all, function(one: any, other: any)
    return if one.level == other.level then one.id < other.id else one.level < other.level
end)
for _, errand in errands.all do
    local earlier = by_id[errand.after]
    while earlier do
        table.insert(earlier.sequels, errand.id)
        earlier = by_id[earlier.after]
    end
end

function errands.is_taken(hero: any, errand: any): boolean
    return type(hero.quests[errand.id]) == "number"
end

function errands.is_done(hero: any, errand: any): boolean
    return hero.quests[errand.id] == errands.DONE
end

-- One that was never taken is not offered once the story has gone past it.
function errands.is_passed(hero: any, errand: any): boolean
    for _, id in (if hero.quests[errand.id] then {} else errand.sequels) :: { string } do
        if hero.quests[id] == errands.DONE then
            return true
        end
    end
    return false
end

function errands.has_beaten(hero: any, errand: any): boolean
    return hero.bosses[travel.boss_of(errand, hero) or ""] == true
end

-- Whether its town would give it now. A boss that is already beaten needs no leading up to.
function errands.is_open(hero: any, errand: any): boolean
    local earlier = by_id[errand.after]
    return not hero.quests[errand.id]
        and not errands.is_passed(hero, errand)
        and (
            not earlier
            or errands.is_done(hero, earlier)
            or errands.is_passed(hero, earlier)
            or errands.has_beaten(hero, errand)
        )
end

-- The items in the backpack that would be handed over.
function errands.goods(hero: any, errand: any): { any }
    local goods = {}
    for _, item in hero.pack do
        if item.kind == errand.bring and #goods < errand.needs then
            table.insert(goods, item)
        end
    end
    return goods
end

function errands.count(hero: any, errand: any): number
    return if errand.bring then #errands.goods(hero, errand) else hero.quests[errand.id]
end

function errands.is_met(hero: any, errand: any): boolean
    return errands.count(hero, errand) >= errand.needs
        and hero.shifts >= (errand.shifts or 0)
        and (not errand.boss or errands.has_beaten(hero, errand))
end

-- Those that are taken, and still ask for something.
function errands.unmet(hero: any): { any }
    local found = {}
    for _, errand in errands.all do
        if errands.is_taken(hero, errand) and not errands.is_met(hero, errand) then
            table.insert(found, errand)
        end
    end
    return found
end

-- The id of the foe that an errand wants at a place. `role` is "foe" for a common one, or "quarry".
function errands.wanted(hero: any, place: any, role: string): string?
    for _, errand in errands.unmet(hero) do
        if errand.place == place.id and errand.foe and (errand.quarry ~= nil) == (role == "quarry") then
            return errand.foe
        end
    end
    return nil
end

return errands
