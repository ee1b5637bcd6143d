--!strict
-- `clan` and its orders, each with the right that it needs.

local membership = require("clans/membership")
local people = require("library/people")
local property = require("clans/property")
local register = require("clans/register")
local text = require("library/text")
local words = require("base:library/words")

type Clan = register.Clan

local function needing(right: string, order: (Thing, Clan, string) -> string?): text.Order
    return function(who: Thing, rest: string): string?
        local clan = register.of(people.key(who))
        if not clan then
            text.show(who, "You are in no clan. `clans` lists them, and `help clans` tells how to found one.")
            return nil
        elseif not register.may(clan, people.key(who), right) then
            return `That needs the rank of {tables.ranks[register.rank_for(right)].name}.`
        end
        return order(who, clan, rest)
    end
end

local function show(who: Thing, clan: Clan, rest: string): string?
    if rest ~= "" then
        text.show(who, "A clan has no such order. See `help clans`.")
        return nil
    end
    local lines, motto = { register.name_for(clan, who) }, register.motto_for(clan, who)
    if motto then
        table.insert(lines, `Motto: {motto}`)
    end
    table.insert(lines, `Treasury: {text.coins(clan.treasury)}`)
    for _, key in register.roll(clan) do
        local member = people.seen_by(who, key)
        local presence = if member then ` (on, level {member:level()})` else ""
        table.insert(lines, `  {words.capital(key)}, {tables.ranks[clan.members[key]].name}{presence}`)
    end
    who:page(table.concat(lines, "\n"))
    return nil
end

local function set_motto(who: Thing, clan: Clan, motto: string): string?
    local may_speak, why = who:may_speak()
    if motto == "" then
        return "Give the motto, or 'none'."
    elseif motto:lower() == "none" then
        clan.motto, clan.motto_by = nil, nil
        return "The clan now stands for nothing in particular."
    elseif not may_speak then
        return why
    elseif not text.fits(motto, tables.clans.longest_motto) then
        return `A motto must fit over a door: {tables.clans.longest_motto} characters at most.`
    end
    clan.motto, clan.motto_by = motto, people.key(who)
    register.notify(clan, who, `{who:name()} has set the motto: {motto}`)
    return `The motto is now: {motto}`
end

local function moderate(who: Thing): string?
    who:ask("The red book is for admins: rename NUMBER NAME, hush NUMBER or dissolve NUMBER.", "moderation")
    return nil
end

local orders: { [string]: text.Order } = {
    found = membership.found,
    accept = membership.accept,
    lockup = property.lockup,
    moderate = moderate,
    leave = needing("talk", membership.leave),
    works = needing("talk", property.works),
    hall = needing("talk", property.hall),
    deposit = needing("deposit", property.deposit),
    invite = needing("invite", membership.invite),
    promote = needing("promote", membership.promote),
    demote = needing("promote", membership.demote),
    expel = needing("expel", membership.expel),
    motto = needing("motto", set_motto),
    withdraw = needing("withdraw", property.withdraw),
    build = needing("build", property.build),
    handover = needing("handover", membership.handover),
    disband = needing("disband", membership.disband),
}

on.command(function(event)
    text.obey(event.who, event.text, orders, needing("talk", show))
end)
