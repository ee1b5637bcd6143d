--!strict
-- The buttons beside the map: the answers to the open question, or else the commands most wanted here.

local items = require("scripts/items")
local naming = require("scripts/naming")
local run = require("scripts/run")
local spells = require("scripts/magic/spells")

local YES: Button, NO: Button = { label = "yes", key = "y" }, { label = "no", key = "n" }
local ALL: Button = { label = "all", key = "a" }
-- By the question's form, or by its answer where any key will do.
local ANSWERS: { [string]: { Button } } = {
    yes = { YES, NO },
    direction = {
        { label = "yourself", key = "." },
        { label = "up", key = "<" },
        { label = "down", key = ">" },
    },
    spot = { { label = "this spot", key = "." } },
    pick_up = { YES, NO, ALL },
    drop_each = { YES, NO, ALL },
    fountain_drink = { YES, NO },
    fountain_dip = { YES, NO },
    box_open = { { label = "put in", key = "i" }, { label = "take out", key = "o" } },
    travel = {
        { label = "stairs down", key = ">" },
        { label = "stairs up", key = "<" },
        { label = "item", key = "i" },
        { label = "fountain", key = "{" },
        { label = "throne", key = "\\" },
        { label = "somewhere new", key = "n" },
    },
}
local EXTRAS: { [string]: string } = { ["-"] = "bare hands", ["$"] = "gold" }
local STAIRS: { [string]: string } = { [">"] = "down", ["<"] = "up" }
local USUAL = { "explore", "search", "travel", "inventory", "eat", "quaff", "read", "throw", "zap", "apply" }
-- A named item's name can be longer than a label may be, and hold what a label may not.
local LONGEST_LABEL = 60

local function for_item(question: any): { Button }
    local list: { Button } = {}
    for _, item in run.hero.pack do
        if question.letters:find(item.letter, 1, true) then
            local label = naming.full(item):sub(1, LONGEST_LABEL):gsub("%c", " ")
            table.insert(list, { label = label, key = item.letter })
        end
    end
    for key in question.extras:gmatch(".") do
        table.insert(list, { label = EXTRAS[key] or key, key = key })
    end
    return list
end

local function for_spell(): { Button }
    local list: { Button } = {}
    for _, spell in spells.known() do
        table.insert(list, { label = items.kind(spell).name, key = spell.letter })
    end
    return list
end

local function for_question(question: any): { Button }
    local list = if question.form == "item"
        then for_item(question)
        elseif question.answer == "cast" then for_spell()
        else table.clone(
            ANSWERS[if question.form == "key" then question.answer else question.form] or {}
        )
    if question.form ~= "yes" then
        table.insert(list, { label = "cancel", key = "escape" })
    end
    return list
end

local function for_play(): { Button }
    local hero = run.hero
    local list: { Button } = {}
    local function offer(word: string?)
        if word then
            table.insert(list, { label = word, command = word })
        end
    end
    for _, word in USUAL do
        offer(word)
    end
    offer(if #(hero.spells or {}) > 0 then "cast" else nil)
    -- What is underfoot goes near the top, where it is seen without scrolling.
    local stairs = STAIRS[run.level.grid:get(hero.x, hero.y)]
    if stairs then
        table.insert(list, 3, { label = `go {stairs}`, command = stairs })
    end
    if #items.at(hero) > 0 then
        table.insert(list, 3, { label = "pick up", command = "get" })
    end
    return list
end

return function(): { Button }
    return if run.hero.asking then for_question(run.hero.asking) else for_play()
end
