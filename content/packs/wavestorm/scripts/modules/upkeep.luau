--!strict
-- Running modules through a battle: the light that they drain, and the statuses that they keep up.

local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local rack = require("scripts/modules/rack")
local statuses = require("scripts/battle/statuses")
local words = require("base:library/words")

local RULES, POWER = tables.module_rules, tables.battle.module_power

local upkeep = {}

-- A full Omega meter refuses every status. A module that keeps one up waits meanwhile, and drains nothing.
function upkeep.is_paused(fighter: any, module: any): boolean
    return module.does == "keep" and hooks.fire("refuses_status", fighter, module.what) ~= nil
end

-- A spell's status is the stronger, and is left alone.
local function renew(fighter: any)
    for _, module in rack.of(fighter) do
        if module.does == "keep" and not fighter.bears[module.what] then
            statuses.give(fighter, module.what, { power = POWER, sure = true, quiet = true })
        end
    end
end

local function grasp(modules: { any }): any
    return rack.find(modules, "grip") or rack.find(modules, "hands")
end

-- Brings a fighter into line with its switches and its gear.
function upkeep.review(fighter: any)
    if not fighter.hero or fighter.gone then
        return
    end
    local before, now = rack.of(fighter), rack.running(fighter.hero)
    fighter.modules = now
    for _, module in before do
        if module.does == "keep" and not table.find(now, module) and fighter.bears[module.what] == POWER then
            statuses.remove(fighter, module.what)
        end
    end
    if grasp(before) ~= grasp(now) then
        heroes.refit(fighter)
    end
end

function upkeep.start(fighter: any)
    upkeep.review(fighter)
    renew(fighter)
end

local function run(fighter: any, is_due: boolean)
    local draining: { any } = if is_due then fighter.modules else {}
    for _, module in draining do
        if not upkeep.is_paused(fighter, module) then
            fighter.lp = math.max(0, fighter.lp - fighter.max_lp * module.drain / 100)
        end
    end
    if fighter.lp <= 0 then
        rack.starve(fighter.hero)
        upkeep.review(fighter)
        fighter.thing:tell("Your light has run out, and your modules switch off.")
    end
end

hooks.add("tick", function(battle: any)
    for _, fighter in battle.fighters do
        if fighter.modules and #fighter.modules > 0 and field.is_up(fighter) then
            run(fighter, battle.clock % RULES.drain_every == 0)
        end
    end
end)

hooks.add("entered", upkeep.start)
hooks.add("omega_lowered", renew)
hooks.add("revived", renew)
hooks.add("turn", renew)

-- A change of gear may bring a module, or take one away.
hooks.add("acted", function(fighter: any, action: any)
    if action.kind == "item" then
        upkeep.start(fighter)
    end
end)

hooks.add("keeps_status", function(fighter: any, name: string): boolean
    return table.find(RULES.firm, name) ~= nil
        and fighter.bears[name] == POWER
        and rack.find(rack.of(fighter), "keep", name) ~= nil
end)

hooks.add("stats_lines", function(lines: { string }, fighter: any): { string }
    local names = {}
    for place, module in rack.of(fighter) do
        names[place] = module.name
    end
    if #names > 0 then
        table.insert(lines, `Modules on: {words.listed(names)}.`)
    end
    return lines
end)

return upkeep
