--!strict
-- The commands of modules.

local field = require("scripts/battle/field")
local orders = require("scripts/orders")
local powers = require("scripts/modules/powers")
local rack = require("scripts/modules/rack")
local statuses = require("scripts/battle/statuses")
local turns = require("scripts/battle/turns")
local typed = require("scripts/typed")
local upkeep = require("scripts/modules/upkeep")
local words = require("base:library/words")

local SCALED: { [string]: string } = {
    ability = "Ability Points",
    energy = "energy experience",
    material = "material experience",
    omnis = "omnis won",
    spell_cost = "spell costs",
    technique_cost = "technique costs",
    technique_points = "technique meter",
    wear = "wear on gear",
}
local RIVALS: { [string]: string } = { grip = "hands", hands = "grip" }

local function effect(hero: any, module: any): string
    local does, what, amount = module.does, module.what, module.amount
    return if does == "keep"
        then `keeps up {statuses.title(what)}`
        elseif does == "resist" then `resists {powers.resistance(hero.level)}% of the time`
        elseif does == "raise" then `{what} +{amount}`
        elseif does == "boost" then `{what} colours +{amount}%`
        elseif does == "scale" then string.format("%s %+d%%", SCALED[what], amount - 100)
        elseif does == "breach" then `1 blow in {amount} spoils a spell`
        elseif does == "grip" then `blows +{amount - 100}%, a little slower`
        else "a weapon in each hand"
end

-- All that are learnt, begun, or on what is equipped.
local function known(hero: any): { any }
    local found, offered = {}, rack.offered(hero)
    for _, module in tables.modules do
        if offered[module.id] or rack.points(hero, module) > 0 or rack.has_learnt(hero, module) then
            table.insert(found, module)
        end
    end
    return found
end

local function is_running(hero: any, module: any): boolean
    return table.find(rack.running(hero), module) ~= nil
end

local function state(call: orders.Call, module: any): string
    return if rack.why_unusable(call.hero, module)
        then "locked"
        elseif not is_running(call.hero, module) then "off"
        elseif call.fighter and upkeep.is_paused(call.fighter, module) then "paused"
        else "on"
end

local function next_gift(hero: any): string?
    for _, gift in tables.module_gifts do
        if rack.suits(hero, gift) and not rack.has_reached(hero, gift) then
            return `Material level {gift.level} will give you {rack.by_id[gift.module].name}.`
        end
    end
    return nil
end

on.verb(
    "modules",
    orders.anywhere(function(call)
        local hero, lines = call.hero, {}
        for place, module in known(hero) do
            local storm = powers.storm(module)
            local progress = if rack.has_learnt(hero, module)
                then "learnt"
                else `{rack.points(hero, module)}/{rack.grade(module).points} AP`
            lines[place] = string.format(
                "%2d %-16s%-7s%-13s%4s  %s",
                place,
                module.name,
                state(call, module),
                progress,
                `{module.drain}%`,
                effect(hero, module) .. (if storm then `; storm: {storm.name}` else "")
            )
        end
        table.insert(
            lines,
            if #lines == 0
                then "You have no modules yet. Some weapons and shields carry one."
                else `{#rack.running(hero)} of {rack.most(hero)} on. Each drains that much of your light every {tables.module_rules.drain_every}s of a battle.`
        )
        local gift = next_gift(hero)
        if gift then
            table.insert(lines, gift)
        end
        call.player:expect_number("module")
        return table.concat(lines, "\n")
    end)
)

local function why_not_on(hero: any, module: any): string?
    local running = rack.running(hero)
    local rival = RIVALS[module.does] and rack.find(running, RIVALS[module.does])
    return rack.why_unusable(hero, module)
        or if rival
            then `Your hands are full. Switch {rival.name} off first.`
            elseif
                #running >= rack.most(hero)
            then `You can run {#running} modules at once. Switch one off first.`
            else nil
end

local function switching(module: any, is_on: boolean): any
    local name = `{module.name} {if is_on then "on" else "off"}`
    return { kind = "module", does = "switch", name = name, module = module.id, is_on = is_on }
end

local function why_not_switch(fighter: any, action: any): string?
    local module, is_on = rack.by_id[action.module], action.is_on
    return if not is_on
        then nil
        elseif fighter.lp <= 0 then "You have no light to run it on."
        else why_not_on(fighter.hero, module)
end

local function perform_switch(fighter: any, action: any)
    local module, is_on = rack.by_id[action.module], action.is_on
    local way = if is_on then "on" else "off"
    rack.switch(fighter.hero, module, is_on)
    field.say(fighter, "{Actor} {switch|switches} {module} {way}.", { module = module.name, way = way })
    upkeep.start(fighter)
end

turns.deeds.switch = { why_not = why_not_switch, perform = perform_switch }

-- "auto regen" and "auto_regen" are as good as "Auto-Regen".
local function choose(modules: { any }, text: string): any
    local rows = {}
    for place, module in modules do
        rows[place] = { name = module.name:gsub("%-", " "), module = module }
    end
    local row = words.choose(rows, (text:gsub("[-_]", " ")))
    return row and row.module
end

on.verb(
    "module",
    orders.anywhere(function(call)
        local hero = call.hero
        local name, last = typed.last(call.text)
        local way = name ~= "" and last:match("^o[nf]f?$")
        local module = choose(known(hero), if way then name else call.text)
        if not module then
            return "You have no such module. See 'modules'."
        end
        local is_on = not is_running(hero, module)
        if way and (way == "on") ~= is_on then
            return `{module.name} is {if is_on then "off" else "on"} already.`
        elseif call.fighter then
            return turns.plan(call.fighter, switching(module, is_on))
        end
        local refusal = if is_on then why_not_on(hero, module) else nil
        if not refusal then
            rack.switch(hero, module, is_on)
        end
        return refusal or `{module.name} is {if is_on then "on" else "off"} for your next battle.`
    end)
)
