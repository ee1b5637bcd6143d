--!strict
-- `friends` shows who is on, and where.

local bonds = require("friends/bonds")
local people = require("library/people")
local text = require("library/text")
local words = require("base:library/words")

local function whereabouts(friend: Thing): string
    if friend:realm() then
        return "in another game"
    end
    local pack = friend:room():id():match("^[^:]*")
    for _, area in game.areas() do
        if area.pack == pack then
            return area.title
        end
    end
    return if pack == "society" then "Commoners' Green" else "out and about"
end

on.command(function(event)
    local who = event.who
    local friends = bonds.of(people.key(who))
    if #friends == 0 then
        text.show(who, "You have no friends listed yet. `who` shows who is on, and `friend NAME` asks one.")
        return
    end
    local lines, away = { "Your friends:" }, {}
    for _, key in friends do
        local friend = people.seen_by(who, key)
        if friend and not friend:ignores(who:name()) then
            local link = if friend:is_linked() then "" else " (link lost)"
            table.insert(lines, `  {friend:name()}, level {friend:level()}, {whereabouts(friend)}{link}`)
        else
            table.insert(away, words.capital(key))
        end
    end
    if #away > 0 then
        table.insert(lines, `  Away: {words.listed(away)}.`)
    end
    who:page(table.concat(lines, "\n"))
end)
