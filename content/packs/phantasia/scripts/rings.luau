--!strict
-- The four rings: finding one, using it up, and being used by it.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local words = require("scripts/words")

local RINGS = tables.rings
local rings = {}

-- A ring with no `uses` lasts for ever.
function rings.forge(sheet: Sheet, maker: string): any
    local kind = (RINGS :: any)[maker]
    if dice.happens(kind.benign) then
        return { cursed = false, uses = kind.uses }
    end
    return { cursed = true, uses = kind.cursed_uses + hero.type(sheet).ring_uses + dice.roll_of(RINGS.extra) }
end

function rings.use(sheet: Sheet)
    if sheet.ring.uses and not sheet.ring.spoiled then
        sheet.ring.uses -= 1
    end
end

-- Once a turn, outside fights.
function rings.tend(player: Thing, sheet: Sheet)
    local ring = sheet.ring
    if not ring then
        return
    end
    hero.refresh(sheet)
    if not ring.uses or ring.uses > 0 or ring.spoiled then
        return
    elseif ring.cursed then
        ring.spoiled, ring.uses = true, dice.roll_of(RINGS.spoiled)
        words.say(player, "Your ring tightens. Your will is no longer your own.", "danger")
    else
        sheet.ring = nil
        words.say(player, "Your ring has worn out, and falls to dust.")
    end
end

-- Says whether the ring takes this command over.
function rings.overrules(player: Thing, sheet: Sheet): boolean
    if not (sheet.ring and sheet.ring.spoiled) then
        return false
    end
    sheet.ring.uses -= 1
    if sheet.ring.uses <= 0 then
        sheet.doom = { cause = "consumed by a cursed ring", final = true }
    else
        words.say(player, "The ring has other plans.", "magic")
    end
    return true
end

return rings
