--!strict
-- The `bounties` and `bounty` commands. tune: brief (leaves out the offers while a bounty is in hand).

local bills = require("scripts/bills")
local credit = require("scripts/credit")
local ledger = require("scripts/ledger")
local listing = require("scripts/listing")
local words = require("base:library/words")

local BUSY = "You have a bounty in hand. Finish it, or `bounty drop` it."

local function begin(player: Thing, bill: bills.Bill)
    listing.job(player, ledger.begin(player, bill))
    credit.arrival(player)
end

-- The number means the offer that the player last read, even if fresh ones are due.
local function take(player: Thing, typed: string): string?
    if ledger.job(player) then
        return BUSY
    elseif ledger.of(player).posted == 0 then
        ledger.post(player)
    end
    local page = ledger.of(player)
    for place, bill in page.offers do
        if (typed == tostring(place) or typed == bill.kind) and ledger.is_open(page, bill) then
            begin(player, bill)
            return nil
        end
    end
    return "No such bounty is on offer. Type `bounties` for the list."
end

local function drop(player: Thing): string
    if not ledger.job(player) then
        return "You have no bounty to drop."
    end
    ledger.of(player).job = nil
    return "You give up the bounty. A pigeon collects the bill, and does not say anything."
end

-- It uses up the player's own offer of that kind, so that friends cannot pass one bill back and forth.
local function join(player: Thing, name: string): string?
    local friend = game.player(name)
    if ledger.job(player) then
        return BUSY
    elseif not friend or friend == player or not player:is_ally(friend) then
        return "Name someone else in your `group`."
    end
    local job = ledger.job(friend)
    if not job or not bills.stands(job) then
        return "They have no bounty in hand."
    elseif player:level() < job.level - tables.terms.join_levels then
        return `That bounty is for level {job.level - tables.terms.join_levels} and up.`
    end
    ledger.post(player)
    if ledger.of(player).spent[job.kind] then
        return "You have had one of that kind already. Wait for fresh `bounties`."
    end
    begin(player, job)
    return nil
end

local function show(player: Thing)
    local job = ledger.job(player)
    if not job or not tune.brief then
        listing.offers(player)
    end
    if job then
        listing.job(player, job)
    end
end

local function answer(player: Thing, verb: string, rest: string): string?
    if verb == "" or verb == "list" then
        show(player)
        return nil
    elseif verb == "drop" then
        return drop(player)
    elseif verb == "take" and rest ~= "" then
        return take(player, rest)
    elseif verb == "join" and rest ~= "" then
        return join(player, rest)
    elseif tonumber(verb) then
        return take(player, verb)
    end
    return "Type `bounties`, `bounty take NUMBER`, `bounty drop` or `bounty join PLAYER`."
end

on.command(function(event)
    ledger.withdraw_if_gone(event.who)
    local reply = answer(event.who, words.first(event.text:lower()))
    if reply then
        event.who:act(reply, { to = "self" })
    end
end)
