--!strict
-- What each item of treasure does.

local dice = require("scripts/dice")
local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local rings = require("scripts/rings")
local words = require("scripts/words")

local FINDS = tables.finds

-- The form is explained beside the table.
local function amount(formula: any, size: number): number
    local sum = (formula.base or 0) + (formula.times or 0) * size
    sum += (if formula.over then size / formula.over else 0) + (if formula.whole
        then size // formula.whole
        else 0)
    return if formula.spread then dice.roll(sum, amount(formula.spread, size)) else sum
end

-- Adds each of `figures` by its formula in `find`, and lists the gains.
local function gain(sheet: any, find: any, size: number, figures: { string }): string
    local gains = {}
    for _, figure in figures do
        local gained = amount(find[figure] or find, size)
        sheet[figure] += gained
        table.insert(gains, `{words.figure(gained)} {figure}`)
    end
    local last = table.remove(gains) :: string
    return if #gains > 0 then `{table.concat(gains, ", ")} and {last}` else last
end

-- Each returns what the hero is told, or a question to put.
local items: { [string]: (sheet: Sheet, size: number) -> any } = {}

local ADDS_TO: { [string]: string } = { sword = "strength", shield = "energy", quicksilver = "quickness" }

local function gear(item: string, slot: string, name: string)
    items[item] = function(sheet: any, size: number)
        local worth = amount((FINDS :: any)[item], size)
        local found = `You find {name} (+{words.figure(worth)} {ADDS_TO[slot]})`
        if worth < sheet[slot] then
            return `{found}, but what you have is better.`
        end
        sheet[slot] = worth
        return `{found}, and take it.`
    end
end

gear("shield", "shield", "a shield")
gear("armour", "shield", "a coat of armour")
gear("dagger", "sword", "a dagger")
gear("axe", "sword", "an axe")
gear("hammer", "sword", "a war hammer")
gear("sword", "sword", "a sword")
gear("quicksilver", "quicksilver", "a phial of quicksilver")

function items.booster(sheet, size)
    return `You find a power booster, and gain {gain(sheet, FINDS.booster, size, { "manna" })}.`
end

function items.druid(sheet, size)
    return `A druid explains a few things, and you gain {gain(sheet, FINDS.druid, size, { "experience" })}.`
end

function items.orb(sheet)
    sheet.sin = math.max(0, sheet.sin - FINDS.orb.sin)
    return "You find a holy orb, which takes away a little sin."
end

function items.amulet(sheet)
    sheet.amulets += 1
    return "You find an amulet. It will turn one curse."
end

function items.holy_water(sheet)
    sheet.holy_water += 1
    return "You find holy water, which faeries cannot abide."
end

function items.hermit(sheet, size)
    sheet.sin *= FINDS.hermit.sin_kept
    return `A hermit hears your troubles. You lose some sin, and gain {gain(
        sheet,
        FINDS.hermit,
        size,
        { "manna" }
    )}.`
end

function items.companion(_, size)
    local text =
        "You free a pure-hearted captive, who could tame a unicorn. Will you take them along, and forgo the ransom?"
    return { menu = "question", kind = "companion", size = size, text = text }
end

function items.athelas(sheet)
    hero.cure(sheet, FINDS.athelas.poison)
    return "You find athelas, the herb that draws out poison."
end

function items.field_scroll(sheet)
    local scroll = FINDS.field_scroll
    sheet.encounter.field =
        dice.roll(scroll.base + scroll.times_energy * hero.most_energy(sheet), scroll.spread)
    return `The scroll raises a force field of {words.figure(sheet.encounter.field)}, and calls a monster.`
end

function items.speed_scroll(sheet)
    hero.boost_to(sheet, "quickness", FINDS.speed_scroll.quickness)
    return "The scroll makes you invisible, and calls a monster."
end

function items.might_scroll(sheet)
    hero.boost_to(sheet, "strength", hero.strength(sheet) * FINDS.might_scroll.times)
    return "The scroll gives you tenfold strength, and calls a monster."
end

function items.pick_scroll()
    return {
        menu = "pick",
        text = "The scroll will call any monster that you 'pick'. Type 'monsters' for the list.",
    }
end

function items.knowledge(sheet, size)
    return `The scroll is full of general knowledge. You gain {gain(
        sheet,
        FINDS.knowledge,
        size,
        { "brains", "magic" }
    )}.`
end

function items.tablet(sheet, size)
    return `You puzzle out a stone tablet, and gain {gain(sheet, FINDS.tablet, size, { "brains" })}.`
end

function items.priest(sheet, size)
    sheet.sin *= FINDS.priest.sin_kept
    hero.refresh(sheet)
    return `A priest rests you and halves your sin. You gain {gain(
        sheet,
        FINDS.priest,
        size,
        { "manna", "brains" }
    )}.`
end

function items.robin(sheet, size)
    return `Robin Hood gives you a lesson, and you gain {gain(
        sheet,
        FINDS.robin,
        size,
        { "shield", "strength" }
    )}.`
end

function items.charm(sheet)
    sheet.charms += 1
    return "You find a charm. It will turn one curse."
end

function items.merlyn(sheet, size)
    return `Merlyn takes an interest, and you gain {gain(
        sheet,
        FINDS.merlyn,
        size,
        { "brains", "magic", "manna" }
    )}.`
end

function items.potion(sheet)
    sheet.poison = math.min(-FINDS.potion.poison, sheet.poison - FINDS.potion.poison)
    return "You drink a healing potion. It ends all poison, and guards against more."
end

function items.transporter()
    return {
        menu = "transporter",
        text = "You find a transporter. It will 'move' you to any spot at all, once.",
    }
end

function items.blessing(sheet, size)
    sheet.blessing, sheet.sin = true, sheet.sin / FINDS.blessing.sin_share
    hero.refresh(sheet)
    return `A blessing rests you and lifts most of your sin. You gain {gain(
        sheet,
        FINDS.blessing,
        size,
        { "manna" }
    )}.`
end

function items.crown(sheet, size)
    local crown = tables.crown
    if
        sheet.level < crown.least_level
        or sheet.level >= crown.melting_level
        or sheet.crowns > sheet.level // crown.levels_each
    then
        return items.blessing(sheet, size)
    end
    sheet.crowns += 1
    return "You find a golden crown! Take it to 0, 0 and you are king."
end

function items.boots(sheet)
    sheet.quickness += FINDS.boots.quickness
    return `You find elven boots, and gain {FINDS.boots.quickness} quickness for good.`
end

function items.palantir(sheet)
    local had = sheet.palantir
    sheet.palantir = true
    return if had
        then "You find a palantir, but you have one already."
        else "You find a palantir. It shows every player."
end

for _, maker in { "nazgul", "lord" } do
    items[maker .. "_ring"] = function(sheet: Sheet): any
        if sheet.ring or hero.is_wise(sheet) then
            local why = if sheet.ring then "you wear one already" else "the wise may not wear one"
            return `You find a ring, but {why}.`
        end
        local text = "You find a ring. Most are cursed, and none can be dropped. Will you put it on?"
        return { menu = "question", kind = "ring", maker = maker, text = text }
    end
end

local CALLS_MONSTER = { "field_scroll", "speed_scroll", "might_scroll" }
local finds = {}

function finds.give(player: Thing, sheet: Sheet, item: string, size: number)
    local result = items[item](sheet, size)
    if type(result) == "table" then
        hero.ask(player, sheet, result)
        return
    end
    words.say(player, result, "good")
    if table.find(CALLS_MONSTER, item) then
        sheet.encounter.met = 0
        foes.meet(player, sheet)
    end
end

function finds.answer_companion(player: Thing, sheet: Sheet, agrees: boolean, question: any)
    if agrees then
        sheet.companion = true
        words.say(player, "You have a companion now.", "good")
    else
        sheet.sin += FINDS.companion.sin
        words.say(
            player,
            `You claim the ransom. It is a sin, but you gain {gain(
                sheet,
                FINDS.companion,
                question.size,
                { "experience" }
            )}.`
        )
    end
end

function finds.answer_ring(player: Thing, sheet: Sheet, agrees: boolean, question: any)
    sheet.ring = if agrees then rings.forge(sheet, question.maker) else nil
    words.say(
        player,
        if agrees then "It fits perfectly. Type 'ring' in a fight to use it." else "You leave it lying."
    )
end

return finds
