--!strict
-- What a decree or an intervention does to the hero that it reaches.

local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local land = require("scripts/land")
local powers = require("scripts/powers")
local rivalry = require("scripts/rivalry")
local words = require("scripts/words")

local CROWN, COUNCIL = tables.crown, tables.council

-- Each returns what its sender is said to do.
local effects: { [string]: (sheet: Sheet, decree: any) -> string } = {}

function effects.transport(sheet)
    if sheet.charms > 0 then
        sheet.charms -= 1
        return "tries to transport you, and one of your charms is spent in stopping it."
    end
    land.scatter(sheet, CROWN.transport, land.ring(sheet))
    return "transports you by royal decree."
end

function effects.curse(sheet)
    if sheet.blessing then
        sheet.blessing = false
        return "curses you, and your blessing is spent in stopping it."
    end
    sheet.poison += CROWN.curse.poison
    sheet.max_energy *= CROWN.curse.keeps
    sheet.energy, sheet.cloaked = CROWN.curse.energy, false
    return "curses you by royal decree. You are weak and poisoned."
end

function effects.bestow(sheet, decree)
    sheet.gold += decree.gold
    return `bestows {words.figure(decree.gold)} gold on you.`
end

function effects.heal(sheet)
    hero.refresh(sheet)
    hero.cure(sheet, COUNCIL.heal.poison)
    return "heals you."
end

function effects.bless(sheet)
    local bless = COUNCIL.bless
    sheet.max_energy *= bless.times
    sheet.manna += bless.manna
    sheet.strength, sheet.brains, sheet.magic =
        sheet.strength + bless.gain, sheet.brains + bless.gain, sheet.magic + bless.gain
    sheet.poison = math.min(sheet.poison, bless.poison)
    hero.refresh(sheet)
    return "blesses you from Valhala."
end

function effects.relocate(sheet, decree)
    land.set_down(sheet, decree.x, decree.y)
    return "picks you up, and sets you down elsewhere."
end

function effects.monster()
    return "throws a monster at you."
end

function effects.deposed()
    return "has taken the throne from you, and a crown with it."
end

function effects.replaced()
    return "is the valar now, and you are back on the council."
end

return function(player: Thing, sheet: Sheet)
    local decree = sheet.decree
    sheet.decree = nil
    -- The host may have barred it while it was on its way.
    if not rivalry.is_allowed() and powers.is_harmful(decree, sheet) then
        return
    end
    words.say(player, `{decree.by} {effects[decree.kind](sheet, decree)}`, "magic")
    if decree.kind == "monster" then
        foes.meet(player, sheet, decree.row)
        land.owe(sheet, "upkeep")
    end
end
