--!strict
-- Orders about who is in a clan, and at what rank.

local deeds = require("achievements/deeds")
local parting = require("clans/parting")
local people = require("library/people")
local register = require("clans/register")
local requests = require("library/requests")
local text = require("library/text")
local words = require("base:library/words")

type Clan = register.Clan

local NO_MEMBER = "Your clan has no member of that name."

local membership = {}

local function is_full(clan: Clan): boolean
    return #register.roll(clan) >= tables.clans.most_members
end

function membership.found(who: Thing, name: string): string?
    local terms, key = tables.clans, people.key(who)
    local may_speak, why = who:may_speak()
    if register.of(key) then
        return "You are in a clan already."
    elseif who:level() < terms.level then
        return `A founder must be of level {terms.level} or more.`
    elseif who:room() ~= game.room("registry") then
        return "Clans are founded at the Registry, on the green west of the north gate."
    elseif not may_speak then
        return why
    elseif #register.all() >= terms.most then
        return "The register is full."
    end
    local refusal = register.name_refusal(name)
    if refusal then
        return refusal
    elseif not who:exchange({ pay = terms.fee }) then
        return `It costs {text.coins(terms.fee)} to found a clan.`
    end
    register.add(name, key)
    local template =
        "The Registrar writes {clan} in the book, and blots it. You are its leader: see `help clans`."
    text.show(who, template, { clan = name })
    deeds.reach(who, "clan", 1)
    deeds.reach(who, "founded", 1)
    who:hold_until_saved()
    return nil
end

function membership.invite(who: Thing, clan: Clan, name: string): string?
    local guest = people.seen_by(who, name)
    if not guest then
        return "Nobody of that name is on."
    elseif register.of(people.key(guest)) then
        return `{guest:name()} is in a clan already.`
    elseif is_full(clan) then
        return "Your clan is full."
    end
    local refusal = requests.make(`clan {clan.number}`, who, guest)
    if not refusal then
        local values = { who = who:name(), clan = register.name_for(clan, guest) }
        text.show(guest, "{who} invites you to join {clan}. To do so, `clan accept {who}`.", values)
    end
    return refusal or `You invite {guest:name()} to join.`
end

-- The clan to which `host` has invited someone, if the host still has the right to.
local function invitation(host: Thing, guest: Thing): Clan?
    local clan = host:data("requests") and register.of(people.key(host))
    local stands = clan
        and register.may(clan, people.key(host), "invite")
        and requests.stands(`clan {clan.number}`, host, guest)
    return if stands then clan else nil
end

function membership.accept(who: Thing, name: string): string?
    local key = people.key(who)
    if register.of(key) then
        return "You are in a clan already."
    elseif name == "" then
        return "Name whoever invited you, as in 'clan accept Ada'."
    end
    local host = people.seen_by(who, name)
    local clan = host and invitation(host, who)
    if not host or not clan then
        return "You have no invitation from anyone of that name who is on."
    elseif is_full(clan) then
        return "That clan is full."
    end
    requests.close(`clan {clan.number}`, host, who)
    clan.members[key] = 1
    people.edit(key).clan = clan.number
    register.notify(clan, who, `{who:name()} has joined.`)
    local values = { clan = register.name_for(clan, who) }
    text.show(who, "You are now a recruit of {clan}. `ctell` speaks to the others.", values)
    deeds.reach(who, "clan", 1)
    return nil
end

local function shift_rank(who: Thing, clan: Clan, name: string, by: number): string?
    local key, own = name:lower(), clan.members[people.key(who)]
    local rank = clan.members[key]
    if not rank then
        return NO_MEMBER
    elseif math.max(rank, rank + by) >= own then
        return "You can move people only among the ranks below your own."
    elseif rank + by < 1 then
        return "There is nothing lower than a recruit."
    end
    clan.members[key] = rank + by
    local news = `{words.capital(key)} is now {words.a(tables.ranks[rank + by].name)}.`
    register.notify(clan, who, news)
    return news
end

function membership.promote(who: Thing, clan: Clan, name: string): string?
    return shift_rank(who, clan, name, 1)
end

function membership.demote(who: Thing, clan: Clan, name: string): string?
    return shift_rank(who, clan, name, -1)
end

function membership.expel(who: Thing, clan: Clan, name: string): string?
    local key = name:lower()
    if not clan.members[key] then
        return NO_MEMBER
    elseif clan.members[key] >= clan.members[people.key(who)] then
        return "You can expel only those below your own rank."
    end
    local news = `{words.capital(key)} has been expelled.`
    register.notify(clan, nil, news)
    parting.remove(clan, key)
    return nil
end

function membership.leave(who: Thing, clan: Clan): string?
    if clan.members[people.key(who)] == register.LEADER then
        return "A leader must first 'clan handover NAME', or else 'clan disband'."
    end
    register.notify(clan, who, `{who:name()} has left.`)
    parting.remove(clan, people.key(who))
    return "You leave the clan."
end

function membership.handover(who: Thing, clan: Clan, typed: string): string?
    local key, answer = words.first(typed:lower())
    if not clan.members[key] then
        return NO_MEMBER
    elseif key == people.key(who) then
        return "You pass it from one hand to the other."
    elseif answer ~= "confirm" then
        local template =
            "The clan and its treasury would be theirs for good. If you mean it, `clan handover {who} confirm`."
        text.show(who, template, { who = words.capital(key) })
        return nil
    end
    clan.members[key], clan.members[people.key(who)] = register.LEADER, register.LEADER - 1
    register.notify(clan, nil, `{words.capital(key)} now leads the clan.`)
    return nil
end

function membership.disband(who: Thing, clan: Clan, answer: string): string?
    if answer:lower() ~= "confirm" then
        text.show(
            who,
            "That ends the clan and all that it has built. If you mean it, `clan disband confirm`."
        )
        return nil
    end
    register.notify(clan, who, "The clan has been disbanded.")
    parting.dissolve(clan)
    who:hold_until_saved()
    return "The clan is no more. Its coins wait at the Corn Exchange, and 'clan lockup' reaches any goods in its hall."
end

return membership
