--!strict
-- The `enchant` command, and its price list.

local jobs = require("scripts/enchanting/work")
local purse = require("scripts/purse")
local ranks = require("scripts/enchanting/ranks")
local say = require("scripts/say")
local words = require("base:library/words")

local function offers(player: Thing): string
    local lines = { "Mrs Purl's threads:" }
    for _, kind in tables.kinds do
        local size = if kind.size > 1 then ` (takes {kind.size} ranks)` else ""
        table.insert(lines, `  {kind.name}: +{kind.gain} {kind.says}{size}`)
    end
    local allowed = ranks.allowed(player:level())
    table.insert(lines, "The price of each rank on a piece:")
    for place, rank in tables.ranks do
        local later = if place > allowed then `, from level {rank.level}` else ""
        table.insert(lines, `  Rank {place}: {purse.coins(rank.price)}{later}`)
    end
    for _, item in player:contents() do
        local work = if item:kind() == "item" and not jobs.objection(item) then ranks.on(item) else nil
        if work and (item:is_in_use() or work.paid > 0) then
            local more = if work.paid < allowed
                then `The next rank is {purse.coins(ranks.price(work.paid, work.paid + 1))}.`
                else "It can take no more at your level."
            table.insert(lines, `{words.capital(item:name())}: {ranks.summary(work)}. {more}`)
        end
    end
    return table.concat(lines, "\n")
end

-- The words on each side of a joining word.
local function parted(text: string, link: string): (string?, string)
    local from, to = text:find(` {link} `, 1, true)
    if from and to then
        return text:sub(1, from - 1), words.trimmed(text:sub(to + 1))
    end
    return nil, ""
end

local USAGE = "Type `enchant THING with KIND`, `enchant move OLD to NEW` or `enchant unpick THING`."

local function answer(player: Thing, text: string): string?
    if player:room() ~= game.room("purls") then
        return "Enchanting is done at Purl's, east of Featherbed Lane, which is south of the inn yard."
    end
    local job, rest = words.first(text)
    local old, new = parted(rest, "to")
    local thing, kind = parted(text, "with")
    if job == "move" and old then
        return jobs.move(player, old, new)
    elseif job == "unpick" and rest ~= "" then
        return jobs.unpick(player, rest)
    elseif thing then
        return jobs.add(player, thing, kind)
    end
    return USAGE
end

on.command(function(event)
    local player, text = event.who, event.text:lower()
    if text == "" then
        player:tell(offers(player))
    end
    say(player, answer(player, text))
end)
