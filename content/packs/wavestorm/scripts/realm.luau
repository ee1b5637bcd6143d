--!strict
-- The realm's own hooks.

local backpack = require("scripts/gear/backpack")
local bouts = require("scripts/arenas/bouts")
local endings = require("scripts/battle/endings")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local statuses = require("scripts/battle/statuses")
local travel = require("scripts/journeys/travel")
local views = require("scripts/battle/views")

require("scripts/parts")

on.arrive(function(event)
    local player = event.self
    if field.fighter_of(player) then
        return
    elseif player:menu() == "wavestorm:battle" then
        -- It was saved in the middle of a battle that has not been kept, as by a backup.
        results.forget(player)
        player:tell(endings.FADES)
    end
    results.retell(player)
    statuses.strip(player)
    travel.resume(player)
end)

on.reconnect(function(event)
    results.retell(event.self)
end)

on.depart(function(event)
    local fighter = field.fighter_of(event.self)
    if fighter then
        endings.desert(fighter)
    end
    if event.self:is_linked() then
        results.forget(event.self)
    end
    hooks.fire("departed", event.self)
end)

on.look(function(event)
    local fighter = field.fighter_of(event.self)
    if fighter then
        views.draw(fighter, true)
    end
    return event.self:room():definition() == "wavestorm:field"
end)

-- Saved timers name this file, so it cannot move to the arenas.
on.timer("muster", function(event)
    bouts.muster(event.self, event.data)
end)

on.status(function(event)
    local fighter, sheet = field.fighter_of(event.self), event.self:sheet()
    local hero: any = if fighter then fighter.hero else sheet
    if not hero or hero.colour == "" then
        return { line = "Wavestorm", class = "newcomer" }
    end
    local now = fighter or heroes.fighter(hero)
    local hp, lp, target = math.ceil(now.hp), math.floor(now.lp), fighter and fighter.target
    local carried = {}
    for place, row in backpack.rows(hero.pack) do
        carried[place] = backpack.label(row)
    end
    return {
        line = `HP {hp}/{now.max_hp} LP {lp}/{now.max_lp} {if fighter
            then views.situation(fighter)
            else `Omnis {hero.omnis}`}`,
        class = heroes.title(hero),
        level = hero.level,
        gold = hero.omnis,
        items = carried,
        hp = hp,
        max_hp = now.max_hp,
        sp = lp,
        max_sp = now.max_lp,
        xp = hero.xp,
        max_xp = heroes.needs(hero.level),
        enemy = target and target.name,
        enemy_percent = target and 100 * target.hp / target.max_hp,
    }
end)
