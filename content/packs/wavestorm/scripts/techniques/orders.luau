--!strict
-- The commands `techniques` and `technique`: from what is typed, through the price, to the deed.

local belongings = require("scripts/techniques/belongings")
local book = require("scripts/techniques/book")
local escaping = require("scripts/battle/escaping")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local orders = require("scripts/orders")
local rows = require("scripts/rows")
local turns = require("scripts/battle/turns")
local words = require("base:library/words")

local function is_hostile(technique: any): boolean
    return technique.at == "foe" or technique.at == "foes" or technique.is_hostile == true
end

local function share(most: number, percent: number?): number
    return math.floor(most * (percent or 0) / 100)
end

-- An order is judged by the points that there will be when its turn comes.
local function points_in_time(fighter: any): number
    local seconds = if fighter.may_act or fighter.has_crossfire
        then 0
        else fighter.turn_at - fighter.battle.clock
    return math.min(
        book.most_points(fighter),
        fighter.tp + math.max(0, seconds - tables.battle.tick) * tables.technique_rules.refill
    )
end

local function why_not(use: any): string?
    local fighter, technique = use.fighter, use.technique
    local cost, check = book.cost(fighter, technique), book.checks[technique.id]
    use.health, use.light = share(fighter.max_hp, technique.health), share(fighter.max_lp, technique.light)
    return if technique.needs_weapon and fighter.weapon.is_broken
        then `{technique.name} needs a weapon that is not broken.`
        elseif
            points_in_time(fighter) < cost
        then `{technique.name} takes {cost} TP, and you have {math.floor(fighter.tp)}.`
        elseif fighter.lp < use.light then `{technique.name} takes {use.light} LP.`
        elseif fighter.hp <= use.health then `{technique.name} takes {use.health} HP, which you cannot spare.`
        elseif use.target and use.target.dead and not is_hostile(technique) then "They have fallen."
        else check and check(use)
end

local function perform(use: any)
    local fighter, technique = use.fighter, use.technique
    local is_sweeping = technique.at == "foes"
    fighter.tp -= book.cost(fighter, technique)
    fighter.hp -= use.health
    fighter.lp -= use.light
    use.targets = if is_sweeping then field.enemies(fighter) else { use.target }
    local aim = if is_sweeping or use.target == fighter then "" else " on {target}"
    field.say(
        fighter,
        "{Actor} {use|uses} {technique}" .. aim .. ".",
        { technique = technique.name },
        use.target
    )
    book.deeds[technique.does](use)
end

turns.deeds.technique = {
    why_not = function(_: any, action: any): string?
        action.use.target = action.target
        return why_not(action.use)
    end,
    perform = function(_: any, action: any)
        perform(action.use)
    end,
}

local function action_of(use: any): any
    local fighter, technique = use.fighter, use.technique
    local action: any = { kind = "technique", name = technique.name, at_foe = is_hostile(technique) }
    action.target = use.target or (if action.at_foe then nil else fighter)
    action.range = if technique.at == "foes"
        then nil
        elseif technique.reach == "weapon" then fighter.weapon.range
        elseif action.at_foe then fighter.range
        else tables.magic.helping_range
    action.does, action.use = "technique", use
    return action
end

local function misaimed(use: any): string?
    local at, fighter, target = use.technique.at, use.fighter, use.target
    return if not target or at == "anyone"
        then nil
        elseif not at and target ~= fighter then `{use.technique.name} is for yourself alone.`
        elseif at == "ally" and target.side ~= fighter.side then "Name someone on your own side."
        elseif
            is_hostile(use.technique) and not table.find(field.enemies(fighter), target)
        then "Name a foe who is standing, by its letter. See 'field'."
        else nil
end

-- Toss is followed by what to throw, and only then by a target.
local function read(fighter: any, technique: any, text: string): (any, string?)
    local use = { fighter = fighter, technique = technique } :: any
    if technique.id == "toss" then
        return use, belongings.read_toss(use, text)
    end
    local name = text:gsub("^at ", ""):gsub("^on ", "")
    use.target = if name ~= "" then field.find(fighter, name) else nil
    return use, if name ~= "" and not use.target then "Nobody here answers to that. See 'field'." else nil
end

local function listing(call: orders.Call): string
    local fighter, lines = call.fighter or heroes.fighter(call.hero), {}
    for place, technique in book.of_class(call.hero) do
        local price = if book.knows(call.hero, technique)
            then `{book.cost(fighter, technique)} TP`
            else `level {technique.level}`
        table.insert(
            lines,
            rows.noted(string.format("%d %-10s%8s", place, technique.name, price), technique.text)
        )
    end
    local most = math.floor(book.most_points(fighter))
    table.insert(
        lines,
        if fighter.tp
            then `You have {math.floor(fighter.tp)} of {most} TP.`
            else `Your meter holds {most} TP, and refills in battle.`
    )
    call.player:expect_number("technique")
    return table.concat(lines, "\n")
end

on.verb("techniques", orders.anywhere(listing))

on.verb(
    "technique",
    orders.anywhere(function(call)
        local name, rest = words.first(call.text)
        local technique = words.choose(book.of_class(call.hero), name)
        if name == "escape" then
            return if call.fighter then escaping.plan(call.fighter) else "You are not in a battle."
        elseif not technique then
            return "You have no such technique. See 'techniques'."
        elseif not book.knows(call.hero, technique) then
            return `{technique.name} comes at material level {technique.level}.`
        elseif technique.id == "assail" then
            return "Assail works by itself, as a battle starts."
        elseif not call.fighter then
            return if technique.id == "patch"
                then belongings.patch_in_peace(call, rest)
                else "You are not in a battle."
        end
        local use, complaint = read(call.fighter, technique, rest)
        return complaint or misaimed(use) or turns.plan(call.fighter, action_of(use))
    end)
)
