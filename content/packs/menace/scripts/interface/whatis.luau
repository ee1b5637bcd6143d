--!strict
-- What a symbol or a name means, and what the hero has discovered.

local ask = require("scripts/ask")
local graphics = require("scripts/interface/graphics")
local kinds = require("scripts/kinds")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local play = require("scripts/play")
local run = require("scripts/run")
local words = require("base:library/words")

local function explain_symbol(glyph: string): string
    local meanings = {}
    local function add(is_meant: boolean, meaning: string)
        if is_meant and not table.find(meanings, meaning) then
            table.insert(meanings, meaning)
        end
    end
    for _, row in tables.scenery do
        add(graphics.glyph(row.name) == glyph, row.means)
    end
    for _, row in tables.symbols do
        add(row.glyph == glyph, row.means)
    end
    for _, row in tables.monsters do
        add(row.glyph == glyph, monsters.a({ kind = row.name }))
    end
    return if #meanings == 0
        then `Nothing is shown as {glyph}.`
        else `{glyph} is {table.concat(meanings, ", or ")}.`
end

local function plain(name: string): string
    return (name:lower():gsub("%-", " "):gsub("armor", "armour"):gsub("^an? ", ""):gsub("^the ", ""))
end

local function describe_weapon(lore: { name: string, text: string }): string
    local kind = kinds.items[lore.name]
    return `{words.capital(lore.name)}: {lore.text}`
        .. (if kind.is.launcher then "" else ` It does {kind.small}, or {kind.large} to a large monster.`)
end

local function explain_name(typed: string): string
    local wanted, begun = plain(typed), nil
    for _, lore in tables.weapon_lore do
        if plain(lore.name) == wanted then
            return describe_weapon(lore)
        end
        begun = begun or (if plain(lore.name):sub(1, #wanted + 1) == `{wanted} ` then lore else nil)
    end
    for _, named in { kinds.items, kinds.monsters } do
        for name, kind in named do
            if plain(name) == wanted then
                return `{words.capital(name)}: shown as {kind.glyph}.`
                    .. (if kind.rating then ` Worn alone, it gives armour class {kind.rating}.` else "")
            end
        end
    end
    return if begun then describe_weapon(begun) else `Nothing is known of '{typed}'.`
end

function ask.answers.whatis(text: string)
    run.note(
        if text == "" then "Never mind." elseif #text == 1 then explain_symbol(text) else explain_name(text)
    )
end

on.verb(play.command("whatis", function()
    ask.text("What symbol or name?", "whatis")
end))

on.verb(play.command("discoveries", function()
    local hero, known, guessed = run.hero, {}, {}
    for _, class in tables.classes do
        for _, kind in kinds.of_class[class.name] do
            if hero.known[kind.id] or hero.called[kind.id] then
                local line = `{naming.noun({ kind = kind.id })} ({naming.look(kind.id)})`
                table.insert(if hero.known[kind.id] then known else guessed, line)
            end
        end
    end
    -- In the tables' order, a guess's place would give away what it is.
    table.sort(guessed)
    table.move(guessed, 1, #guessed, #known + 1, known)
    if #known == 0 then
        run.note("You have discovered nothing yet.")
    else
        run.player:page(`Your discoveries:\n{table.concat(known, "\n")}`)
    end
end))
