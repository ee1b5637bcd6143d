--!strict
-- The scrolls that act on what is worn and wielded. An item that is `rustproof` never rusts.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local pack = require("scripts/pack")
local run = require("scripts/run")

local READINGS = tables.readings
local SAFE_PLUS: { [string]: number } = READINGS.safe_plus :: any
local effects = magic.effects

-- From the outside in.
local function armour_worn(): { any }
    local worn = {}
    for _, slot in READINGS.outermost do
        worn[#worn + 1] = pack.worn(slot)
    end
    return worn
end

local function weapon_held(): any
    local item = pack.weapon()
    return if item
            and item.plus
            and (items.kind(item).class == "weapon" or item.kind == "pick-axe")
        then item
        else nil
end

local function nothing_to_work_on(part: string): boolean
    run.say(`Your {part} for a moment.`)
    return false
end

local function set_proof(item: any, is_proof: boolean): boolean
    item.rustproof = is_proof or nil
    magic.tell_of(item, if is_proof then "take on a sheen that no rust will spoil." else "look dull.")
    return false
end

local function enchant(item: any, class: string): boolean
    if item.plus > (SAFE_PLUS[item.kind] or SAFE_PLUS[class]) and not dice.one_in(item.plus) then
        magic.tell_of(item, "blaze too brightly, and nothing is left.")
        pack.use_up(item, item.count)
        return true
    elseif item.kind == "worm tooth" then
        magic.tell_of(item, "harden into a crysknife.")
        item.kind = "crysknife"
    else
        item.plus += 1
        magic.tell_of(item, "gleam with new power.")
    end
    item.cursed, item.known_cursed = nil, nil
    pack.refit()
    if item.plus > (SAFE_PLUS[item.kind] or SAFE_PLUS[class]) then
        magic.tell_of(item, "tremble under the strain.")
    end
    return true
end

effects["scroll of enchant armour"] = function(use)
    local worn = armour_worn()
    if #worn == 0 then
        return nothing_to_work_on("skin prickles")
    end
    local item = dice.pick(worn)
    return if use.confused then set_proof(item, true) else enchant(item, "armour")
end

effects["scroll of destroy armour"] = function(use)
    local item = armour_worn()[1]
    if not item then
        return nothing_to_work_on("skin prickles")
    elseif use.confused then
        return set_proof(item, false)
    end
    magic.tell_of(item, "fall to pieces.")
    pack.use_up(item)
    return true
end

effects["scroll of enchant weapon"] = function(use)
    local item = weapon_held()
    if not item then
        return nothing_to_work_on("palms tingle")
    end
    return if use.confused then set_proof(item, true) else enchant(item, "weapon")
end

effects["scroll of damage weapon"] = function(use)
    local item = weapon_held()
    if not item then
        return nothing_to_work_on("palms tingle")
    elseif use.confused then
        return set_proof(item, false)
    elseif item.kind == "crysknife" then
        magic.tell_of(item, "soften into a worm tooth.")
        item.kind = "worm tooth"
    else
        item.plus -= 1
        magic.tell_of(item, "grow pitted and grey.")
    end
    return true
end

effects["scroll of remove curse"] = function(use)
    local is_plain = false
    run.say(if use.confused then "Something unkind brushes past you." else "Something kind brushes past you.")
    for _, item in run.hero.pack do
        if item.used and use.confused then
            item.cursed, item.blessed = true, nil
        elseif item.used and item.cursed then
            item.cursed, item.known_cursed, is_plain = nil, nil, true
            magic.tell_of(item, "come free of a curse.")
        end
    end
    return not use.confused and (hooks.fire("pardoned") or is_plain)
end

return true
