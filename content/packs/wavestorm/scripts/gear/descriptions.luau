--!strict
-- Gear in words.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local orbs = require("scripts/gear/orbs")
local statuses = require("scripts/battle/statuses")
local wear = require("scripts/gear/wear")
local words = require("base:library/words")

local NONE: any = table.freeze({})
local PERCENTAGES = words.set(tables.gear.percentages :: any)
local USES: { [string]: string } = {
    heal = "restores # HP",
    light = "restores # LP",
    revive = "revives, with #% of health",
    cure = "cures #",
    give = "gives #",
    inflict = "inflicts #",
}
local STATISTICS: { any } = { { id = "light", name = "light" }, table.unpack(tables.statistics :: any) }
local MODULES: { [string]: string } = {}
for _, module in tables.modules do
    MODULES[module.id] = module.name
end

local descriptions = {}

local function rounded(value: number, places: number): number
    return math.round(value * 10 ^ places) / 10 ^ places
end

local function changes(amounts: any): { string }
    local notes = {}
    for _, row in STATISTICS do
        local amount = rounded(amounts[row.id] or 0, 1)
        if amount ~= 0 then
            local unit = if PERCENTAGES[row.id] then "%" else ""
            table.insert(notes, `{row.name} {if amount > 0 then "+" else ""}{amount}{unit}`)
        end
    end
    return notes
end

local function abilities(kind: any): { string }
    local notes, strikes, lent, inflicted = changes(kind.gives), kind.strikes or NONE, {}, {}
    local function note(is_so: any, text: string)
        if is_so then
            table.insert(notes, text)
        end
    end
    for name, percent in strikes.inflicts or NONE do
        table.insert(inflicted, `{statuses.title(name)} {percent}%`)
    end
    for _, spell in orbs.spells(kind) :: { any } do
        table.insert(lent, spell.name)
    end
    for _, colour in if kind.ward then tables.colours else NONE do
        note(kind.ward[colour.name], `{colour.name} damage -{kind.ward[colour.name]}%`)
    end
    table.sort(inflicted)
    note(#inflicted > 0, `inflicts {words.listed(inflicted)}`)
    note(#lent > 0, `casts {words.listed(lent)}`)
    note(strikes.splash, `splash {strikes.splash}%`)
    note(kind.weak, `weak to {kind.weak}`)
    note(kind.blunts, `blunts {words.listed(kind.blunts or NONE)}`)
    note(kind.proof, `proof against {statuses.listed(kind.proof or NONE)}`)
    note(kind.cheap, "very brittle")
    for _, id in kind.modules do
        note(true, `teaches {MODULES[id]}`)
    end
    return notes
end

-- A line for a list.
function descriptions.brief(kind: any): string
    if not kind.slot then
        local subject = if #kind.statuses > 0 then statuses.listed(kind.statuses) else tostring(kind.amount)
        return (USES[kind.does]:gsub("#", subject))
    end
    local notes, strikes = abilities(kind), kind.strikes
    if strikes and kind.type ~= "orb" then
        table.insert(notes, 1, `power {rounded(strikes.power, 0)} in {rounded(strikes.delay, 2)}s`)
    end
    return table.concat(notes, ", ")
end

function descriptions.state(item: any): string
    return if not backpack.kind(item).slot
        then ""
        elseif wear.is_broken(item) then "broken"
        else `{math.floor(wear.share(item) * 100)}% worn`
end

-- "the Runeblade and Brawler".
function descriptions.users(kind: any): string
    local names = {}
    for _, class in tables.classes do
        if catalogue.suits(kind, { class = class.id }) then
            table.insert(names, class.name)
        end
    end
    return if #names == #tables.classes then "every class" else `the {words.listed(names)}`
end

function descriptions.full(kind: any, item: any): string
    if not kind.slot then
        return `{kind.name}: {descriptions.brief(kind)}.`
    end
    local strikes = kind.strikes
    local lines = { `{kind.name}: class {kind.class} {kind.type}, for {descriptions.users(kind)}.` }
    local function add(notes: { string })
        if #notes > 0 then
            table.insert(lines, `{words.capital(table.concat(notes, ", "))}.`)
        end
    end
    if strikes then
        add({
            `power {rounded(strikes.power, 1)}`,
            `a blow every {rounded(strikes.delay, 2)}s`,
            `range {strikes.range}`,
            `aim {if strikes.aim < 0 then "" else "+"}{strikes.aim}`,
            if strikes.unfusable then "takes no fuse" else `fuse chance {strikes.fusing / 10}%`,
        })
        add({ `weight {math.round(kind.weight)} g`, table.unpack(changes(kind.handling)) })
    end
    add(abilities(kind))
    if kind.summon then
        add({ `{kind.summon.name} sleeps inside, until you call {kind.summon.pronoun}` })
    end
    add(if item
        then {
            `break points {math.floor(item.wear or 0)} of {kind.bp}`,
            `{descriptions.state(item)} and working at {math.round(wear.soundness(item) * 100)}%`,
        }
        else { `it breaks at {kind.bp} break points` })
    return table.concat(lines, "\n")
end

return descriptions
