--!strict
-- What scrolls, wands and staves share: who may use one, at what, and how often.

local magic = require("base:library/magic")
local naming = require("base:library/naming")

-- What `use` does once all is in order.
export type Release = (item: Thing, who: Thing, target: Thing) -> ()

local magic_items = {}

-- Without a pause, a whole wand could be emptied between two blows.
local PAUSE = 2

local function refusal(item: Thing, who: Thing): string?
    if item:holder() ~= who and not item:is_fixed() then
        return "You must pick it up first."
    elseif who:level() < item:least_level() then
        return "You are not experienced enough for that."
    elseif who:has_mark("base:used_magic_item") then
        return "You must wait a moment first."
    end
    return nil
end

-- The target, or else why there is none.
local function aim(spell: magic.Spell, who: Thing, named: Thing?): (Thing?, string?)
    local is_aimed = magic.is_hostile(spell) and not spell.area
    local target: Thing? = named or (if is_aimed then who:foes()[1] else who)
    if not target or (target:kind() == "item") ~= magic.is_for_items(spell) then
        return nil, "Name something here that its magic can work on."
    elseif is_aimed and target ~= who then
        local may_harm, why = who:may_harm(target)
        return if may_harm then target else nil, why
    end
    return target, nil
end

-- `spell` decides what it may be aimed at. Without one it needs no target.
function magic_items.use(item: Thing, who: Thing, named: Thing?, spell: magic.Spell?, release: Release)
    local target: Thing?, why = who, refusal(item, who)
    if spell and not why then
        target, why = aim(spell, who, named)
    end
    if target and not why then
        who:mark("base:used_magic_item", PAUSE)
        release(item, who, target)
    else
        who:tell(why or "")
    end
end

-- Answers `VERB [ITEM] [at] [TARGET]`, or declines if another item is meant.
function magic_items.answer(
    item: Thing,
    who: Thing,
    text: string,
    spell: magic.Spell?,
    release: Release
): boolean
    local meant, rest = naming.item(who, text)
    if (meant or item) ~= item or (not meant and item:holder() ~= who) then
        return false
    end
    rest = naming.without("cast_at", rest)
    local named = who:find(rest)
    if rest ~= "" and not named then
        who:tell("Name something here that its magic can work on.")
    else
        magic_items.use(item, who, named, spell, release)
    end
    return true
end

-- Spends one of an item's charges on `cast`, if it has any.
function magic_items.discharge(item: Thing, who: Thing, first_charges: number, cast: () -> ())
    local charges = item:get("charges", first_charges)
    if charges > 0 then
        item:set("charges", charges - 1)
        cast()
    end
    if who:exists() then
        who:tell(if charges > 1 then `Charges left: {charges - 1}.` else "It has no charges left.")
    end
end

return magic_items
