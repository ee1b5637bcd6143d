--!strict
-- Wielding, wearing and taking off.

local ask = require("scripts/ask")
local carrying = require("scripts/carrying")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local words = require("base:library/words")

local gear = {}

-- `how` is "wielded", "worn" or nil.
function gear.set_use(item: any, how: string?)
    item.used = how
    pack.refit()
    if how then
        hooks.fire("equipped", item)
    else
        hooks.fire("unequipped", item)
    end
end

-- Says whether it is now in hand.
function gear.wield(item: any): boolean
    local old, why = pack.weapon(), item ~= "-" and hooks.fire("why_not_wield", item)
    if why then
        run.say(why)
        return false
    elseif item == old or (item == "-" and not old) then
        run.say(if old then "You are wielding that already." else "Your hands are empty already.")
        return true
    elseif
        (old and not carrying.may_part_with(old)) or (item ~= "-" and not carrying.may_part_with(item))
    then
        return false
    elseif item ~= "-" and items.kind(item).is.two_handed and pack.worn("shield") then
        run.say("You cannot wield that while you wear a shield.")
        return false
    end
    run.spend()
    if old then
        gear.set_use(old, nil)
    end
    if item == "-" then
        run.say("Your hands are empty.")
        return true
    end
    gear.set_use(item, "wielded")
    item.known_cursed = item.cursed
    local sticks = if item.count > 1 then "They stick" else "It sticks"
    run.say(naming.entry(item) .. (if item.cursed then ` {sticks} to your hand!` else ""))
    return true
end

ask.answers.wield = gear.wield

local function why_not_wear(item: any): string?
    local kind, weapon = items.kind(item), pack.weapon()
    if item.used then
        return "You are using that already."
    elseif kind.class == "ring" then
        return if run.hero.rings >= 2 then "You have a ring on each hand." else nil
    elseif kind.class ~= "armour" then
        return if item.kind == "blindfold" then nil else "You cannot wear that."
    elseif pack.worn(kind.slot) then
        return `You are wearing {naming.full(pack.worn(kind.slot)):gsub(" %(worn%)", "")} already.`
    elseif kind.slot == "suit" and pack.worn("cloak") then
        return "You cannot put that on over a cloak."
    end
    return if kind.slot == "shield"
            and weapon
            and items.kind(weapon).is.two_handed
        then "Your weapon needs both hands."
        else nil
end

function ask.answers.wear(item: any)
    local why = why_not_wear(item) or hooks.fire("why_not_wear", item)
    if why then
        run.say(why)
        return
    end
    item.known = item.known or items.kind(item).class == "armour" or nil
    run.spend()
    run.say(`You put on {naming.full(item)}.`)
    gear.set_use(item, "worn")
end

function ask.answers.remove(item: any)
    if item.used ~= "worn" then
        run.say("You are not wearing that.")
    elseif items.kind(item).slot == "suit" and pack.worn("cloak") then
        run.say("Your cloak is in the way.")
    elseif item.cursed then
        item.known_cursed = true
        run.say(`{words.capital(naming.the(item))} will not come off. It is cursed.`)
    else
        run.spend()
        run.say(`You take off {naming.the(item)}.`)
        gear.set_use(item, nil)
    end
end

-- Makes a command that asks for an item of these classes.
function gear.asking(verb: string, answer: string, classes: string, use: string?): () -> ()
    return function()
        ask.item(verb, function(item: any)
            local class = if item.kind == "blindfold" then "ring" else items.kind(item).class
            return item.used == use and classes:find(class, 1, true) ~= nil
        end, answer, nil, if answer == "wield" then "-" else nil)
    end
end

return gear
