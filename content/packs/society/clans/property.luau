--!strict
-- Orders about a clan's treasury and its hall.

local deeds = require("achievements/deeds")
local halls = require("clans/halls")
local people = require("library/people")
local purse = require("library/purse")
local register = require("clans/register")
local text = require("library/text")

type Clan = register.Clan

local NOT_HERE = "That is done at the Registry, on the green west of the north gate."

local property = {}

local function is_at_registry(who: Thing): boolean
    return who:room() == game.room("registry")
end

-- The treasury is out of reach in the field, or it would be a bank for whoever was about to die.
local function counter_refusal(who: Thing): string?
    if not who:is_alive() then
        return "The Registrar does no business with the dead."
    end
    return if is_at_registry(who) or who:room():definition() == "society:hall" then nil else NOT_HERE
end

function property.deposit(who: Thing, clan: Clan, typed: string): string?
    local coins = text.amount(typed)
    if not coins or coins < 1 then
        return "Give a number of coins."
    end
    local refusal = counter_refusal(who) or purse.refusal(who, coins)
    if refusal then
        return refusal
    end
    purse.take(who, coins)
    clan.treasury += coins
    register.notify(clan, who, `{who:name()} has paid in {text.coins(coins)}.`)
    who:hold_until_saved()
    return `The treasury holds {text.coins(clan.treasury)}.`
end

function property.withdraw(who: Thing, clan: Clan, typed: string): string?
    local coins, refusal = text.amount(typed), counter_refusal(who)
    if not coins or coins < 1 then
        return "Give a number of coins."
    elseif refusal or coins > clan.treasury then
        return refusal or `The treasury holds only {text.coins(clan.treasury)}.`
    end
    clan.treasury -= coins
    purse.give(who, coins)
    register.notify(clan, who, `{who:name()} has drawn out {text.coins(coins)}.`)
    who:hold_until_saved()
    return `The treasury holds {text.coins(clan.treasury)}.`
end

function property.works(_: Thing, clan: Clan): string?
    local lines = { `The treasury holds {text.coins(clan.treasury)}. The leader may 'clan build' these:` }
    for _, work in tables.works do
        local price = if clan.works[work.name] then "built" else text.coins(work.price)
        table.insert(lines, `  {work.name} ({price}): {work.text}`)
    end
    return table.concat(lines, "\n")
end

local function work_named(name: string): { name: string, price: number }?
    for _, work in tables.works do
        if work.name == name then
            return { name = work.name, price = work.price }
        end
    end
    return nil
end

function property.build(who: Thing, clan: Clan, typed: string): string?
    local work, refusal = work_named(typed:lower()), counter_refusal(who)
    if not work then
        return property.works(who, clan)
    elseif refusal then
        return refusal
    elseif clan.works[work.name] then
        return "Your clan has built that already."
    elseif work.name ~= "hall" and not clan.works.hall then
        return "You need a hall to put it in."
    elseif clan.treasury < work.price then
        return `That costs {text.coins(work.price)}, and the treasury holds {clan.treasury}.`
    end
    clan.treasury -= work.price
    clan.works[work.name] = true
    if work.name ~= "hall" then
        halls.room(clan.number):create(work.name):keep()
    end
    register.notify(clan, nil, `The builders have finished the {work.name}, and most of the biscuits.`)
    who:hold_until_saved()
    return nil
end

local function beacon_refusal(who: Thing): string?
    if not who:is_alive() or #who:foes() > 0 or who:has_effect("held") then
        return "You are in no state to follow the beacon."
    elseif who:has_mark("beacon") then
        return `The beacon fetches you once in {tables.clans.beacon_minutes} minutes.`
    end
    return nil
end

function property.hall(who: Thing, clan: Clan): string?
    if not clan.works.hall then
        return "Your clan has no hall yet. 'clan works' gives the price."
    elseif who:room() == halls.room(clan.number) then
        return "You are in it."
    elseif not is_at_registry(who) then
        local refusal = if clan.works.beacon then beacon_refusal(who) else NOT_HERE
        if refusal then
            return refusal
        end
        -- Travel by magic gives the room that they are leaving its say.
        local has_arrived, why = who:teleport(game.room("registry"))
        if not has_arrived then
            return why
        end
        who:mark("beacon", tables.clans.beacon_minutes * 60)
    end
    who:act("{Actor} {go|goes} up the back stairs.")
    who:move_to(halls.room(clan.number))
    deeds.reach(who, "hall", 1)
    return nil
end

function property.lockup(who: Thing): string?
    local old_halls: { number } = people.read(people.key(who)).old_halls or {}
    if not is_at_registry(who) then
        return NOT_HERE
    end
    for _, number in old_halls do
        if #halls.goods(halls.room(number)) > 0 then
            who:move_to(halls.room(number))
            return "The Registrar unlocks the old hall, and looks tactfully at the ceiling."
        end
    end
    table.clear(old_halls)
    return "You have no old hall to clear."
end

return property
