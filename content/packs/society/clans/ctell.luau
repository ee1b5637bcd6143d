--!strict
-- A clan's channel, and its last lines.

local people = require("library/people")
local register = require("clans/register")
local text = require("library/text")
local words = require("base:library/words")

type Line = { by: string, words: string, unseen: boolean }

local function show(reader: Thing, speaker: string, said: string)
    text.show(reader, "[Clan] {who}: {said}", { who = words.capital(speaker), said = said }, "speech")
end

local function recall(who: Thing, kept: { Line }): string?
    local is_silent = true
    for _, line in kept do
        if not who:ignores(line.by) then
            is_silent = false
            show(who, if line.unseen then "someone" else line.by, line.words)
        end
    end
    return if is_silent then "Nothing has been said lately." else nil
end

local function speak(who: Thing, said: string): string?
    local clan = register.of(people.key(who))
    if not clan then
        return "You are in no clan."
    end
    local kept: { Line } = game.data(`talk:{clan.number}`, {})
    local may_speak, why = who:may_speak()
    if said == "" then
        return recall(who, kept)
    elseif not may_speak then
        return why
    elseif not text.fits(said, tables.clans.longest_line) then
        return `That is a speech. Keep it to {tables.clans.longest_line} characters.`
    end
    local unseen = who:has_effect("unseen")
    for key in clan.members do
        local member = game.player(key)
        if member and not member:ignores(who:name()) then
            unseen = unseen or not member:notices(who)
            show(member, who:name(member), said)
        end
    end
    table.insert(kept, { by = people.key(who), words = said, unseen = unseen })
    if #kept > tables.clans.lines_kept then
        table.remove(kept, 1)
    end
    return nil
end

on.command(function(event)
    text.obey(event.who, event.text, {}, speak)
end)
