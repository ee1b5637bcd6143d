--!strict
-- The commands of magic.

local book = require("scripts/magic/book")
local casting = require("scripts/magic/casting")
local colours = require("scripts/magic/colours")
local effects = require("scripts/magic/effects")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local orders = require("scripts/orders")
local statuses = require("scripts/battle/statuses")
local travel = require("scripts/journeys/travel")
local turns = require("scripts/battle/turns")
local words = require("base:library/words")

local DEEDS: { [string]: string } = {
    arm = "colours a weapon",
    drain = "drains",
    give = "gives",
    harm = "damage",
    heal = "heals",
    hyper = "inflicts hyper",
    inflict = "inflicts",
    kill = "may kill outright",
    remove = "removes",
    revive = "revives",
}

local function describe(fighter: any, spell: any): string
    local parts = { DEEDS[spell.does] }
    if #spell.statuses > 0 then
        parts[1] ..= ` {statuses.listed(spell.statuses)}`
    elseif spell.attack or spell.does == "heal" then
        parts[1] ..= ` {math.round(
            statuses.figure(fighter, "magic") * spell.power * (spell.strength or 100) / 10000
        )}`
    end
    for _, note in
        {
            spell.all and "to all",
            spell.area > 0 and `area {spell.area}`,
            spell.knock > 0 and "knocks back",
            spell.spends_fuses and "from a fuse",
        } :: { any }
    do
        if note then
            table.insert(parts, note)
        end
    end
    return table.concat(parts, ", ")
end

on.verb(
    "spells",
    orders.anywhere(function(call)
        local fighter, lines = call.fighter or heroes.fighter(call.hero), {}
        for place, spell in book.known(fighter) do
            local cost, delay = book.cost(fighter, spell), book.delay(fighter, spell)
            table.insert(
                lines,
                string.format(
                    "%2d %-23s%3d LP %4ss  %s",
                    place,
                    spell.name,
                    cost,
                    tostring(delay),
                    describe(fighter, spell)
                )
            )
        end
        call.player:expect_number(if call.fighter then "cast" else "keep")
        return table.concat(lines, "\n")
    end)
)

local UNKNOWN = "You have no such spell. See 'spells'."

on.verb(
    "cast",
    orders.in_battle(function(call)
        local fighter = call.fighter
        local spell, target, complaint = field.choose_with_target(fighter, book.known(fighter), call.text)
        if not spell or complaint then
            return complaint or UNKNOWN
        elseif spell.does == "revive" and not (target and target.dead) then
            return "Name someone who has fallen."
        end
        return turns.plan(
            fighter,
            casting.action(fighter, spell, target or (if spell.helpful then fighter else nil))
        )
    end)
)

on.verb(
    "fuse",
    orders.in_battle(function(call)
        local fighter = call.fighter
        local spell, ally, complaint =
            field.choose_with_target(fighter, book.known(fighter), (call.text:gsub(" weapon$", "")))
        if not spell or complaint then
            return complaint or UNKNOWN
        elseif not ally and (spell.tier ~= 1 or not effects.takes_fuse(fighter)) then
            return if spell.tier ~= 1
                then "Only a spell of the first tier goes into a weapon."
                else "This weapon will not take a fuse."
        elseif ally and call.hero.shifts == 0 then
            return "Fusing into an ally takes a waveshift. Name nobody, and it goes into your weapon."
        elseif ally and (ally == fighter or ally.side ~= fighter.side or spell.tier > 2) then
            return "A spell of the first or second tier can be fused into someone else on your side."
        end
        return turns.plan(
            fighter,
            casting.action(fighter, spell, ally or fighter, if ally then "ally" else "weapon")
        )
    end)
)

on.verb(
    "keep",
    orders.anywhere(function(call)
        local spell = words.choose(book.known(call.fighter or heroes.fighter(call.hero)), call.text)
        if call.text ~= "" and not spell then
            return UNKNOWN
        end
        call.hero.keeping = if spell then spell.name else ""
        return if spell
            then `You will cast {spell.name} on every free turn.`
            else "You will cast only when told."
    end)
)

on.verb(
    "colours",
    orders.anywhere(function(call)
        local place = if call.fighter then call.fighter.battle.place else travel.place(call.hero.place)
        local hour, season = colours.sky(place)
        local lines = { `It is {hour} in {season}, here in the {place.hemisphere}.` }
        for _, colour in tables.colours do
            local boost = colours.boost(colour.name, place)
            local line = string.format(
                "%-7s+%d%% on %-7s+%d%% on %-7s%s, %s",
                colour.name,
                colour.large,
                colour.beats,
                colour.small,
                colour.bests,
                colour.hour,
                colour.season
            )
            table.insert(lines, line .. (if boost > 0 then `: +{boost}% now` else ""))
        end
        table.insert(lines, "Against those that are strong on it, a colour loses its own two figures.")
        return table.concat(lines, "\n")
    end)
)
