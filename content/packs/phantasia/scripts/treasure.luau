--!strict
-- Whether a monster leaves treasure, and whether it is cursed.

local dice = require("scripts/dice")
local finds = require("scripts/finds")
local hero = require("scripts/hero")
local words = require("scripts/words")

local TREASURE = tables.treasure
local treasure = {}

local function roll_find(kind: number, size: number): (any, string)
    if not dice.happens(TREASURE.money) then
        if kind == TREASURE.scrolls then
            return { form = "scroll" }, "It has left a scroll. Will you read it?"
        end
        return { form = "item" }, "It has left some treasure. Will you look at it?"
    elseif kind >= TREASURE.gems.from then
        local gems = dice.roll(1, (kind - TREASURE.gems.from) ^ 2 * (size - 1) // TREASURE.gems.share)
        return { form = "gems", amount = gems },
            `It has left {words.counted(gems, "gem")}. Will you take {if gems == 1 then "it" else "them"}?`
    end
    local gold = dice.roll(TREASURE.gold * kind, TREASURE.gold * kind ^ 2 * (size - 1))
    return { form = "gold", amount = gold }, `It has left {words.figure(gold)} gold. Will you take it?`
end

-- Says whether there is any.
function treasure.offer(player: Thing, sheet: Sheet, kind: number): boolean
    local size, met = sheet.encounter.size, sheet.encounter.met
    if
        kind == 0
        or size == 1
        or not dice.happens(1 - TREASURE.missing ^ (met // TREASURE.per + size // TREASURE.per))
    then
        return false
    end
    local question, text = roll_find(kind, size)
    question.menu, question.kind, question.text, question.type, question.size =
        "question", "treasure", text, kind, size
    hero.ask(player, sheet, question)
    return true
end

local function is_cursed(find: any): boolean
    local odds = (TREASURE.curses :: any)[find.form]
    return dice.happens(find.type / odds.share + odds.base)
end

local function curse(player: Thing, sheet: Sheet)
    words.say(player, "It is cursed!", "danger")
    if sheet.charms > 0 then
        sheet.charms -= 1
        words.say(player, "One of your charms takes the curse, and is gone.")
    elseif sheet.amulets > 0 then
        sheet.amulets -= 1
        words.say(player, "One of your amulets takes the curse, and is gone.")
    else
        sheet.energy = math.min(sheet.energy, hero.most_energy(sheet) / TREASURE.curse.share)
        sheet.poison += TREASURE.curse.poison
        words.say(player, "You are left weak and a little poisoned.")
    end
end

function treasure.answer(player: Thing, sheet: Sheet, agrees: boolean, find: any)
    if not agrees then
        words.say(player, "You leave it lying.")
    elseif is_cursed(find) then
        curse(player, sheet)
    elseif find.form == "gold" then
        hero.collect_gold(player, sheet, find.amount)
    elseif find.form == "gems" then
        sheet.gems += find.amount
        words.say(player, `You now have {words.counted(sheet.gems, "gem")}.`, "good")
    else
        local kind = if find.type > TREASURE.common and not dice.happens(TREASURE.own_item)
            then TREASURE.common
            else find.type
        finds.give(player, sheet, dice.pick(TREASURE.items[kind]), find.size)
    end
    if not sheet.foe then
        sheet.encounter = nil
    end
end

return treasure
