--!strict
-- What the enchanter does. Each job returns her reason, if she will not do it.

local purse = require("scripts/purse")
local ranks = require("scripts/enchanting/ranks")
local words = require("base:library/words")

local jobs = {}

local function is_weapon(item: Thing): boolean
    return item:weapon_class() ~= nil
end

function jobs.objection(item: Thing): string?
    if not item:slot() and not is_weapon(item) then
        return "Mrs Purl works only on what can be worn or wielded."
    elseif item:seconds_left() or (item:value() == 0 and not item:is_bound()) then
        -- What is conjured or lent has no value, and may be taken back with no time set.
        return `Mrs Purl hands back {item:name()}. "That won't last, dear, and my work does."`
    end
    return nil
end

local function piece(player: Thing, typed: string): (Thing?, string?)
    local item = player:find(typed)
    if not item or item:kind() ~= "item" or item:holder() ~= player then
        return nil, "You are not carrying that. Type `enchant` to see what she can work on."
    end
    local objection = jobs.objection(item)
    return if objection then nil else item, objection
end

local function beyond(player: Thing, wanted: number): string?
    if wanted > #tables.ranks then
        return `That would make {wanted} ranks, and nothing will hold more than {#tables.ranks}.`
    elseif wanted > ranks.allowed(player:level()) then
        return `That would make {wanted} ranks on one piece, which needs level {tables.ranks[wanted].level}.`
    end
    return nil
end

local function report(player: Thing, item: Thing)
    player:tell(`You now have {item:name()}: {ranks.summary(ranks.on(item))}.`)
end

function jobs.add(player: Thing, typed: string, typed_kind: string): string?
    local item, objection = piece(player, typed)
    local kind = words.choose(tables.kinds :: any, typed_kind)
    if not item then
        return objection
    elseif not kind then
        return "She has no thread of that kind. Type `enchant` for the list."
    elseif kind.figure == "wc" and not is_weapon(item) then
        return "Only a weapon can be made keen."
    end
    local work = ranks.on(item)
    local wanted = ranks.used(work) + kind.size
    local refusal = beyond(player, wanted)
    if not refusal and purse.pay(player, ranks.price(work.paid, wanted)) then
        player:act(kind.text, { item = item, style = "magic" })
        work.paid = math.max(work.paid, wanted)
        work.helpings[kind.name] = (work.helpings[kind.name] or 0) + 1
        ranks.apply(item, work)
        report(player, item)
    end
    return refusal
end

function jobs.unpick(player: Thing, typed: string): string?
    local item, objection = piece(player, typed)
    if not item then
        return objection
    end
    local work = ranks.on(item)
    if ranks.used(work) == 0 then
        return "There is nothing in it to unpick."
    end
    player:act("Mrs Purl unpicks {item}, and winds the thread on a card for next time.", { item = item })
    ranks.apply(item, { paid = work.paid, helpings = {} })
    report(player, item)
    return nil
end

-- Keenness comes off what is not a weapon, and leaves its ranks free.
local function fitted(work: ranks.Work, item: Thing): ranks.Work
    for _, kind in tables.kinds do
        if kind.figure == "wc" and not is_weapon(item) then
            work.helpings[kind.name] = nil
        end
    end
    return work
end

-- The two change places. If they added up, many cheap first ranks would make one dear fifth.
function jobs.move(player: Thing, typed_old: string, typed_new: string): string?
    local old, old_objection = piece(player, typed_old)
    local new, new_objection = piece(player, typed_new)
    if not old or not new then
        return old_objection or new_objection
    elseif old == new then
        return "That is the same piece. For the second of two alike, type `knife 2`."
    end
    local going, coming = ranks.on(old), ranks.on(new)
    if going.paid == 0 then
        return `There are no ranks on {old:name()} to move.`
    end
    local most = math.max(going.paid, coming.paid)
    local refusal = beyond(player, most)
    if not refusal and purse.pay(player, ranks.price(0, most) * tables.enchanting.moving_percent // 100) then
        player:act(
            "Mrs Purl draws the thread out of {item} in one long piece, and bites it off.",
            { item = old }
        )
        ranks.apply(old, fitted(coming, old))
        ranks.apply(new, fitted(going, new))
        report(player, new)
        report(player, old)
    end
    return refusal
end

return jobs
