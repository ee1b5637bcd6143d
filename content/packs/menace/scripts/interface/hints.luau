--!strict
-- What is told unasked: the news, and a beginner's hints. A character gets each hint once, whatever the run.

local body = require("scripts/body")
local hooks = require("base:library/hooks")
local run = require("scripts/run")
local sight = require("scripts/sight")

local AMULET_DEPTH = tables.dungeon.amulet_depth

-- A copy counts, or the hint would tell them apart.
local function has_amulet(): boolean
    for _, item in run.hero.pack do
        if item.kind == "Amulet of Yendor" or item.kind == "cheap copy of the Amulet" then
            return true
        end
    end
    return false
end

-- `by_words` is for a player who has no screen, and so types words.
local HINTS: { { name: string, text: string, by_words: string?, is_due: () -> boolean } } = {
    {
        name = "danger",
        text = "You are badly hurt. Get away and rest, or try a potion.",
        is_due = function()
            return run.hero.hp * 100 <= run.hero.max_hp * tables.interface.low_health_percent
        end,
    },
    {
        name = "hunger",
        text = "Press e to eat. Food is shown as %.",
        by_words = "Type 'eat'. A fresh corpse will do.",
        is_due = function()
            return body.hunger() == "Hungry"
        end,
    },
    {
        name = "monster",
        text = "A letter is a monster. Step into it to attack.",
        by_words = "When a monster is beside you, step into it or type 'attack'.",
        is_due = function()
            return #sight.threats() > 0
        end,
    },
    {
        name = "stairs",
        text = "Press > to go down these stairs.",
        by_words = "Type 'down' to take these stairs.",
        is_due = function()
            return run.level.grid:get(run.hero.x, run.hero.y) == ">"
        end,
    },
    {
        name = "medusa",
        text = `Medusa sleeps on the stairs down from level {AMULET_DEPTH - 1}. To see her awake is death, but the blind are safe.`,
        is_due = function()
            return run.hero.depth >= AMULET_DEPTH - 2 and run.hero.depth < AMULET_DEPTH and not has_amulet()
        end,
    },
    {
        name = "maze",
        text = "The Amulet is in the middle of this maze, behind a moat and a secret door. Float over, or use a boulder or a ray of fire.",
        is_due = function()
            return run.hero.depth == AMULET_DEPTH and not has_amulet()
        end,
    },
    {
        name = "amulet",
        text = "Now carry it up, and out by the stairs of level 1. Press _ and then < to find each flight.",
        by_words = "Now carry it up, and out by the stairs of level 1. Type 'travel up' to find each flight.",
        is_due = has_amulet,
    },
}
local NONE: { [string]: boolean } = {}

hooks.add("each_turn", function()
    local sheet = run.hero.options.beginner and run.player:sheet()
    if not sheet then
        return
    end
    for _, hint in HINTS do
        if not (sheet.hints or NONE)[hint.name] and hint.is_due() then
            sheet.hints = sheet.hints or {}
            sheet.hints[hint.name] = true
            run.note(`Hint: {not run.player:has_screen() and hint.by_words or hint.text}`)
            return
        end
    end
end)

hooks.add("born", function()
    local news = game.get("news", "")
    if news ~= "" and run.hero.options.news then
        run.note(`News: {news}`)
    end
end)

return true
