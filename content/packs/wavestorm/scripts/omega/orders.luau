--!strict
-- The `omega` command.

local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local meter = require("scripts/omega/meter")
local orders = require("scripts/orders")
local readings = require("scripts/omega/readings")
local statuses = require("scripts/battle/statuses")
local storms = require("scripts/omega/storms")
local turns = require("scripts/battle/turns")

local function describe(fighter: any, storm: any): string
    local parts = {}
    local function add(part: any)
        if part then
            table.insert(parts, part)
        end
    end
    local hits = if storm.hits then `{storm.hits} x ` else ""
    add(storm.kind and `{storm.kind} damage {hits}{math.round(storms.damage(fighter, storm))}`)
    add(storm.inflicts and `inflicts {statuses.listed(storm.inflicts)}`)
    add(storm.heals and `heals {storm.heals}%`)
    add(storm.lights and `restores {storm.lights}% of light`)
    add(storm.gives and `gives {statuses.listed(storm.gives)}`)
    add(storm.all and (if storms.is_hostile(storm) then "to all foes" else "to all allies"))
    return table.concat(parts, ", ")
end

local function listing(fighter: any): string
    local lines = { readings.line(fighter) }
    for place, storm in storms.known(fighter) do
        table.insert(
            lines,
            string.format("%2d %-17s%3d OP  %s", place, storm.name, storm.cost, describe(fighter, storm))
        )
    end
    table.insert(lines, "In a battle, 'omega 1' or 'omega NAME' unleashes one that you can pay for.")
    return table.concat(lines, "\n")
end

on.verb(
    "omega",
    orders.anywhere(function(call)
        local fighter, text = call.fighter, call.text
        if text == "list" or (text == "" and not (fighter and meter.is_full(fighter))) then
            call.player:expect_number("omega")
            return listing(fighter or heroes.fighter(call.hero))
        elseif not fighter then
            return "You are not in a battle."
        end
        local known = storms.known(fighter)
        -- With no storm named, it is the class's own. A lone letter is a foe's.
        local is_unnamed = text == "" or (#text == 1 and field.find(fighter, text))
        local storm, target, complaint =
            field.choose_with_target(fighter, known, if is_unnamed then (`1 {text}`):gsub(" $", "") else text)
        if not storm or complaint then
            return complaint or "You have no such storm. See 'omega list'."
        elseif target and not storms.is_hostile(storm) and target ~= fighter then
            return `{storm.name} needs no target.`
        elseif target and storms.is_hostile(storm) and not table.find(field.enemies(fighter), target) then
            return "Name a foe who is standing, by its letter. See 'field'."
        end
        return turns.plan(fighter, storms.action(fighter, storm, target))
    end)
)
