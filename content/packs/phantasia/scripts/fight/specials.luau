--!strict
-- What monsters do beyond hitting.

local dice = require("scripts/dice")
local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local land = require("scripts/land")
local outcomes = require("scripts/fight/outcomes")
local words = require("scripts/words")

local SPECIALS = tables.specials

-- Each returns what the monster is seen to do, or nothing if it only hits after all.
local deeds: { [string]: (sheet: Sheet, foe: any, size: number) -> string? } = {}
-- Those that are gone once they have done it.
local LEAVES = { thaumaturgist = true, tiamat = true, kobold = true, bonnacon = true, cerberus = true }

function deeds.leanan_sidhe(sheet, _, size)
    local lost =
        math.min(dice.roll(1, (size - 1) // SPECIALS.leanan_sidhe.rings), math.max(0, sheet.strength - 1))
    sheet.strength -= lost
    return `saps {words.figure(lost)} of your strength for good.`
end

function deeds.saruman(sheet)
    if sheet.palantir then
        sheet.palantir = false
        return "keeps you talking while Wormtongue steals your palantir."
    elseif dice.happens(SPECIALS.saruman.gems) and sheet.gems > 0 then
        sheet.gold, sheet.gems = sheet.gold + sheet.gems, 0
        return "turns each of your gems into one gold piece."
    end
    local figures, any = { "strength", "manna", "brains", "magic", "energy" }, sheet :: any
    local one = table.remove(figures, dice.roll(1, #figures))
    local other = dice.pick(figures)
    any[one], any[other] = any[other], any[one]
    return `swaps your {one} with your {other}.`
end

function deeds.thaumaturgist(sheet)
    land.throw(sheet)
    return "snaps his fingers, and you are somewhere else."
end

function deeds.balrog(sheet, foe)
    local lost = math.min(dice.roll(SPECIALS.balrog.least, foe.strength), sheet.experience)
    sheet.experience -= lost
    return if lost < 1
        then "finds no experience in you to burn."
        else `burns away {words.figure(lost)} of your experience.`
end

function deeds.vortex(sheet, _, size)
    local lost = math.min(dice.roll(0, SPECIALS.vortex.per_ring * size), sheet.manna)
    sheet.manna -= lost
    return if lost < 1
        then "tugs at your manna, and gets none."
        else `sucks up {words.figure(lost)} of your manna.`
end

function deeds.nazgul(sheet)
    sheet.brains *= SPECIALS.nazgul.keeps
    return "breathes on you, and part of your mind goes dark."
end

function deeds.tiamat(sheet)
    sheet.gold = math.floor(sheet.gold * SPECIALS.tiamat.keeps)
    sheet.gems = math.floor(sheet.gems * SPECIALS.tiamat.keeps)
    return "flies off with half your gold and gems."
end

function deeds.kobold(sheet)
    if sheet.gold < SPECIALS.kobold.gold then
        return nil
    end
    sheet.gold -= SPECIALS.kobold.gold
    return "snatches one gold piece, and runs off delighted."
end

function deeds.shelob(sheet)
    sheet.poison += SPECIALS.shelob.poison
    return "bites, and you are poisoned."
end

function deeds.lamprey(sheet)
    sheet.poison += SPECIALS.lamprey.poison
    return "bites, and you are poisoned."
end

function deeds.ungoliant(sheet)
    sheet.poison += SPECIALS.ungoliant.poison
    sheet.quickness = math.max(0, sheet.quickness - SPECIALS.ungoliant.quickness)
    return "bites. You are badly poisoned, and slower for good."
end

function deeds.bonnacon(sheet)
    sheet.energy *= SPECIALS.bonnacon.keeps
    return "gets bored, turns round, and leaves you in a cloud that halves your energy."
end

function deeds.succubus(sheet, _, size)
    local lost = dice.roll(SPECIALS.succubus.least, SPECIALS.succubus.per_ring * size)
    outcomes.drain(sheet, lost)
    return `reaches past any force field, and drains {words.figure(lost)} energy.`
end

function deeds.cerberus(sheet)
    sheet.sword, sheet.shield, sheet.gold, sheet.crowns = 0, 0, 0, 0
    return "fetches every metal thing you own, and does not bring it back."
end

function deeds.troll(_, foe, size)
    foe.strength, foe.ceiling, foe.melee, foe.skirmish = foe.first.strength, foe.first.quickness, 0, 0
    foe.energy += (size * foe.first.energy - foe.energy) / 2
    return "grows back what you cut off."
end

function deeds.wraith(sheet)
    if sheet.blind then
        return nil
    end
    sheet.blind = true
    return "passes a hand over your eyes, and you are blind."
end

-- These change who is fighting, or put a question. Each says whether it took the monster's action.
local scenes: { [string]: (Thing, Sheet) -> boolean } = {}

function scenes.nazgul(player: Thing, sheet: Sheet): boolean
    if sheet.ring then
        local text = `{words.capital(foes.called(sheet))} demands your ring. Will you hand it over?`
        hero.ask(player, sheet, { menu = "question", kind = "nazgul", text = text })
    end
    return sheet.ring ~= nil
end

function scenes.smeagol(player: Thing, sheet: Sheet): boolean
    if not sheet.ring then
        return false
    elseif dice.happens(SPECIALS.smeagol.succeeds) then
        outcomes.tell(player, sheet, "twists the ring off your finger, and scuttles away.", "magic")
        sheet.ring = nil
        foes.part(sheet)
    else
        outcomes.tell(player, sheet, "grabs at your ring, and misses.")
    end
    return true
end

function scenes.jabberwock(player: Thing, sheet: Sheet): boolean
    outcomes.tell(player, sheet, "tires of you, and whistles for a friend.", "magic")
    foes.meet(player, sheet, dice.pick(SPECIALS.jabberwock.friends))
    return true
end

local specials = {}

local function do_deed(player: Thing, sheet: Sheet): boolean
    local foe, name = sheet.foe, words.capital(foes.called(sheet))
    local deed = deeds[foe.special] and deeds[foe.special](sheet, foe, sheet.encounter.size)
    if not deed then
        return false
    end
    words.say(player, `{name} {deed}`, "magic")
    outcomes.drain(sheet, 0)
    if (LEAVES :: any)[foe.special] then
        foes.part(sheet)
    end
    return true
end

-- Says whether the monster did something other than hit.
function specials.act(player: Thing, sheet: Sheet): boolean
    local special = sheet.foe.special
    if special == "faerie" and sheet.holy_water > 0 then
        sheet.holy_water -= 1
        outcomes.tell(player, sheet, "lunges, and breaks a flask of your holy water.", "magic")
        outcomes.win(player, sheet)
        return true
    elseif special == "saruman" and sheet.palantir then
        return do_deed(player, sheet)
    end
    local figures = (SPECIALS :: any)[special]
    if not (figures and figures.chance and dice.happens(figures.chance)) then
        return false
    end
    return (scenes[special] ~= nil and scenes[special](player, sheet)) or do_deed(player, sheet)
end

function specials.answer_nazgul(player: Thing, sheet: Sheet, agrees: boolean)
    if agrees then
        outcomes.tell(player, sheet, "takes the ring, and rides away.", "magic")
        sheet.ring = nil
        foes.part(sheet)
    else
        do_deed(player, sheet)
    end
end

-- What happens before the first round.
function specials.greet(player: Thing, sheet: Sheet)
    local special = sheet.foe.special
    if special == "unicorn" and sheet.companion then
        sheet.companion = false
        outcomes.tell(
            player,
            sheet,
            "kneels to your pure-hearted companion, and the two go off together.",
            "magic"
        )
        outcomes.win(player, sheet)
    elseif special == "unicorn" then
        outcomes.tell(player, sheet, "finds nobody here pure enough, and trots away.", "magic")
        foes.part(sheet)
    elseif special == "dark_lord" and sheet.blessing and sheet.charms > 0 then
        sheet.blessing, sheet.charms = false, sheet.charms - 1
        outcomes.tell(player, sheet, "cannot stand before a blessing and a charm together.", "magic")
        outcomes.win(player, sheet)
    elseif special == "morgoth" then
        player:tell("There is no running from him. You may offer once to 'ally'.")
    end
end

return specials
