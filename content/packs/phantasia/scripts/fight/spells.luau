--!strict
-- The spells of a fight with a monster.

local dice = require("scripts/dice")
local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local land = require("scripts/land")
local outcomes = require("scripts/fight/outcomes")
local words = require("scripts/words")

local SPELLS = tables.spells
local ORDER =
    { "gamble", "bolt", "field", "transform", "might", "invisibility", "transport", "paralyze", "specify" }
local LIST_LINE = "%3s %-13s%5s%7s  %s"
-- The manual's names, by their first word, and another spelling.
local OTHER_NAMES: { [string]: string } =
    { all = "gamble", magic = "bolt", force = "field", increase = "might", paralyse = "paralyze" }

-- `amount` is the manna of a bolt, or the row of a monster.
local effects: { [string]: (player: Thing, sheet: Sheet, amount: number) -> () } = {}

function effects.gamble(player, sheet)
    local foe, backfire = sheet.foe, SPELLS.gamble.backfire
    if dice.happens(SPELLS.gamble.chance) then
        outcomes.hit_foe(
            player,
            sheet,
            foe.energy * (if foe.special == "dark_lord" then tables.specials.dark_lord.gamble else 1)
        )
        return
    end
    foe.strength, foe.first.strength = foe.strength * backfire, foe.first.strength * backfire
    foe.ceiling, foe.first.quickness = foe.ceiling * backfire, foe.first.quickness * backfire
    foe.quickness = math.max(1, foe.quickness * backfire)
    outcomes.tell(player, sheet, "swallows the spell, and doubles in strength and speed.", "danger")
end

function effects.bolt(player, sheet, manna)
    local damage = manna * dice.roll(SPELLS.bolt.least, math.sqrt(sheet.magic / SPELLS.bolt.share + 1))
    outcomes.hit_foe(player, sheet, if sheet.foe.special == "dark_lord" then 0 else damage)
end

function effects.field(player, sheet)
    sheet.encounter.field = SPELLS.field.times * hero.most_energy(sheet) + SPELLS.field.base
    words.say(player, `A force field of {words.figure(sheet.encounter.field)} closes round you.`, "magic")
end

local function replace(player: Thing, sheet: Sheet, row: number)
    outcomes.tell(player, sheet, "melts into another shape.", "magic")
    foes.meet(player, sheet, row)
end

effects.specify = replace

function effects.transform(player, sheet)
    replace(player, sheet, foes.other_row(sheet.foe.row))
end

local function halfway(now: number, natural: number, spell: any): number
    return (now + spell.times * natural + spell.base) / 2
end

function effects.might(player, sheet)
    local goal = halfway(hero.strength(sheet), sheet.strength + sheet.sword, SPELLS.might)
    hero.boost_to(sheet, "strength", goal)
    words.say(player, `Your strength swells to {words.figure(hero.strength(sheet))}.`, "magic")
end

function effects.invisibility(player, sheet)
    local goal = halfway(hero.quickness(sheet), sheet.quickness + sheet.quicksilver, SPELLS.invisibility)
    hero.boost_to(sheet, "quickness", goal)
    words.say(player, `You fade, and your quickness rises to {words.figure(hero.quickness(sheet))}.`, "magic")
end

function effects.transport(player, sheet)
    if sheet.brains + sheet.magic < math.random() * sheet.foe.experience / SPELLS.transport.share then
        words.say(player, "The spell turns round, and transports you instead!", "danger")
        foes.part(sheet)
        land.throw(sheet)
    else
        outcomes.tell(player, sheet, "is whisked away.", "magic")
        outcomes.win(player, sheet, not dice.happens(SPELLS.transport.drops))
    end
end

function effects.paralyze(player, sheet)
    if sheet.magic > math.random() * sheet.foe.experience / SPELLS.paralyze.share then
        sheet.foe.quickness = SPELLS.paralyze.quickness
        outcomes.tell(player, sheet, "freezes on the spot.", "magic")
    else
        outcomes.tell(player, sheet, "shrugs off the spell.")
    end
end

local function refusal(sheet: Sheet, name: string, amount: number?, cost: number): string?
    local needs = (SPELLS :: any)[name].magic
    if name == "specify" and not hero.is_wise(sheet) then
        return "Only the council of the wise and the valar may specify a monster."
    elseif sheet.magic < needs then
        return `That spell needs magic level {needs}, and yours is {words.figure(sheet.magic)}.`
    elseif name == "specify" and not amount then
        return "There is no such monster. Type 'monsters' for the list."
    elseif sheet.foe.special == "morgoth" and name ~= "field" then
        return "No magic but a force field works before Morgoth."
    elseif sheet.manna < cost then
        return `That takes {words.figure(cost)} manna, and you have {words.figure(sheet.manna)}.`
    end
    return nil
end

local function cast(player: Thing, sheet: Sheet, name: string, text: string)
    local amount = if name == "specify" then foes.find(text) else words.whole(text:match("^.*%s(.*)") or text)
    local cost = (SPELLS :: any)[name].manna * (if name == "bolt" then amount or 0 else 1)
    local why = refusal(sheet, name, amount, cost)
    if why then
        player:tell(why)
        return
    elseif name == "bolt" and cost < 1 then
        player:tell(
            `Say how much manna to put in the bolt, as a whole number. You have {words.figure(sheet.manna)}.`
        )
        player:expect_number("bolt")
        return
    end
    sheet.manna -= cost
    sheet.foe.waiting = nil
    effects[name](player, sheet, amount or 0)
end

local spells: { [string]: (Thing, Sheet, string) -> () } = {}

for _, name in ORDER do
    spells[name] = function(player: Thing, sheet: Sheet, text: string)
        cast(player, sheet, name, text)
    end
end

function spells.spell(player: Thing, sheet: Sheet, text: string)
    local word, rest = words.first(text)
    local name = OTHER_NAMES[word] or ORDER[words.choose(ORDER, word) or 0]
    if name then
        cast(player, sheet, name, rest)
        return
    end
    player:tell(
        `You have magic level {words.figure(sheet.magic)}. Type a spell's number or name, or 'melee' to fight on.`
    )
    words.say(player, string.format(LIST_LINE, "", "Spell", "Magic", "Manna", "What it does"), "heading")
    for number, each in ORDER do
        local spell = (SPELLS :: any)[each]
        local cost = if each == "bolt" then "any" else tostring(spell.manna)
        local is_known = sheet.magic >= spell.magic and (each ~= "specify" or hero.is_wise(sheet))
        local line = string.format(LIST_LINE, `{number})`, each, tostring(spell.magic), cost, spell.about)
        words.say(player, line, if is_known then nil else "quiet")
    end
    player:expect_number("spell")
end

return spells
