--!strict
-- Every spell with all its figures, and who knows which.
--
-- A spell has `name`, `tier`, `colours`, `does`, `statuses`, `power`, `cost`, `delay`, `area`, `knock`, and may be for `all`,
-- `helpful`, or an `attack`. One of the first tier also has `colour`, `type`, `number` and `fused`.

local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local words = require("base:library/words")

local MAGIC, DELAYS = tables.magic, tables.magic.delays
local ATTACKS, HELPFUL = words.set({ "harm", "drain" }), words.set({ "arm", "give", "heal", "revive" })

local book = { by_name = {} :: { [string]: any }, of_colour = {} :: { [string]: { any } } }
local fusions = {}

local function entry(row: any): any
    local spell: any = table.clone(row)
    local removed = row.does == "remove" and (tables.statuses :: any)[row.statuses[1]]
    spell.attack, spell.helpful = ATTACKS[row.does], HELPFUL[row.does] or (removed and removed.harmful)
    book.by_name[spell.name] = spell
    return spell
end

for _, row in tables.spells do
    local spell, cast = entry(row), (tables.casts :: any)[row.type]
    spell.tier, spell.colours, spell.cost, spell.fused = 1, { row.colour }, cast.cost, cast.fused
    spell.power = row.power * cast.power / 100
    local is_cure = spell.helpful and row.does ~= "give"
    spell.delay = if spell.attack
            or is_cure
            or row.does == "kill"
            or row.type == "imbue"
        then cast.delay
        elseif spell.helpful then DELAYS.helpful
        else DELAYS.harmful
    book.of_colour[row.colour] = book.of_colour[row.colour] or {}
    table.insert(book.of_colour[row.colour], spell)
end

for _, row in tables.fusions do
    local spell, is_second = entry(row), #row.colours == 2
    local tier = if is_second then MAGIC.second else MAGIC.third
    spell.tier, spell.cost, spell.power, spell.area, spell.knock =
        #row.colours, tier.cost, row.power * tier.power / 100, 0, 0
    spell.delay = if not spell.attack
        then (if is_second then DELAYS.second_status else DELAYS.third_status)
        elseif not is_second then DELAYS.third_attack
        elseif row.power > 100 then DELAYS.second_high
        else DELAYS.second_low
    table.insert(fusions, spell)
end

-- As the old lists and the orbs name a spell.
function book.numbered(colour: string, number: number): any
    for _, spell in book.of_colour[colour] do
        if spell.number == number then
            return spell
        end
    end
    return nil
end

local function shared(spell: any, names: { string }): number
    local count = 0
    for _, colour in spell.colours do
        count += if table.find(names, colour) then 1 else 0
    end
    return count
end

-- The second tier's spells of a pair, or the third's that have at least two of three colours.
function book.fusions_of(names: { string }): { any }
    local found = {}
    for _, spell in fusions do
        if spell.tier == #names and shared(spell, names) >= 2 then
            table.insert(found, spell)
        end
    end
    return found
end

function book.third_tier_for(names: { string }): any
    local best = nil
    for _, spell in fusions do
        if spell.tier == 3 and (not best or shared(spell, names) > shared(best, names)) then
            best = spell
        end
    end
    return best
end

-- A colour that a waveshift gave is learnt over its ten energy levels.
local function first_tier(hero: any): { any }
    local class, known, counts = heroes.class(hero), {}, {} :: { [string]: number }
    for _, spell in book.of_colour[hero.colour] do
        counts[spell.type] = (counts[spell.type] or 0) + 1
        if table.find(class.casts, spell.type) and counts[spell.type] <= class.spells then
            table.insert(known, spell)
        end
    end
    for place, colour in hero.colours do
        if colour.name == hero.colour and colour.lost then
            table.remove(known)
        elseif colour.name == hero.colour and place > 1 then
            local share = math.min(1, hero.energy / tables.growth.waveshift.level)
            return table.move(known, 1, math.ceil(#known * share), 1, {})
        end
    end
    return known
end

-- What the fuses that a fighter holds add. Each of these spends them.
local function add_fused(fighter: any, known: { any })
    local names = { fighter.colour }
    local function offer(spell: any, strength: number)
        local copy = table.clone(spell)
        copy.strength, copy.spends_fuses, copy.cost = strength, true, 0
        table.insert(known, copy)
    end
    for _, held in fighter.held do
        offer(held, 100)
        for _, spell in book.fusions_of({ fighter.colour, held.colour }) do
            if held.tier == 1 and (spell.needs == "any" or held.attack) then
                offer(spell, held.fused)
            end
        end
        table.move(held.colours, 1, #held.colours, #names + 1, names)
    end
    local triads: { any } = if #names == 3 then book.fusions_of(names) else {}
    for _, spell in triads do
        offer(spell, ((fighter.held[1].fused or 100) + (fighter.held[#fighter.held].fused or 100)) / 2)
    end
end

function book.known(fighter: any): { any }
    local hero = fighter.hero
    local known = if hero then first_tier(hero) else {}
    for _, name in (if hero then hero.fusions else fighter.kind.spells) :: { string } do
        table.insert(known, book.by_name[name])
    end
    known = hooks.fold("spells", known, fighter)
    if fighter.held then
        add_fused(fighter, known)
    end
    return known
end

function book.cost(fighter: any, spell: any): number
    return math.round(
        hooks.fold(
            "spell_cost",
            spell.cost * (1 + (fighter.studied - 1) * MAGIC.cost_growth / 100),
            fighter,
            spell
        )
    )
end

function book.delay(fighter: any, spell: any): number
    local knack = if spell.type == "quick" then fighter.knack.quick else nil
    return hooks.fold("spell_delay", spell.delay * (knack or 100) / 100, fighter, spell)
end

return book
