--!strict
-- The keys that are no choice's `presses`, because no word does just the same.

local ask = require("scripts/ask")
local carrying = require("scripts/carrying")
local gear = require("scripts/gear")
local items = require("scripts/items")
local repeating = require("scripts/repeating")
local run = require("scripts/run")
local running = require("scripts/running")
local tiles = require("scripts/tiles")

local function listing(class: string): () -> ()
    return function()
        carrying.list(function(item)
            return if class == "weapon"
                then item.used == "wielded"
                else item.used == "worn" and items.kind(item).class == class
        end, `You are using no {class}.`)
    end
end

local function prefix(key: string): () -> ()
    return function()
        ask.direction("prefix", key)
    end
end

-- At a screen `#` and `!` open a line to type on, so only a line-only client sends them alone.
local function explain_mark()
    run.note("Follow it with a word: #cast, #dip, #pray, #sit, #turn, or any other command.")
end

local function recall_message()
    local hero, last = run.hero, run.hero.recalled
    local place = if last and last.command == hero.commands - 1 then last.place - 1 else #hero.said
    hero.recalled = { command = hero.commands, place = place }
    run.player:tell(hero.said[place] or "There is nothing earlier.")
end

local WORDLESS: { [string]: () -> () } = {
    m = prefix("m"),
    M = prefix("M"),
    g = prefix("g"),
    W = gear.asking("wear", "wear", "armour"),
    P = gear.asking("put on", "wear", "ring"),
    T = gear.asking("take off", "remove", "armour", "worn"),
    R = gear.asking("remove", "remove", "ring", "worn"),
    [")"] = listing("weapon"),
    ["["] = listing("armour"),
    ["="] = listing("ring"),
    ["#"] = explain_mark,
    ["!"] = explain_mark,
    ["^P"] = recall_message,
    D = function()
        ask.text(
            "Drop what kinds of thing? [symbols such as !%=, then a for all without asking, u for unpaid]",
            "drop_kinds"
        )
    end,
    I = function()
        ask.key("List what? [a symbol, U unpaid, X used up, $ gold]", "list")
    end,
    ["$"] = function()
        ask.answers.list("$")
    end,
    O = function()
        ask.text("Set what options? [? lists them]", "set_options", nil, tables.interface.longest_option_line)
    end,
    ["/"] = function()
        ask.key("What symbol? [for a weapon, use #whatis and its name]", "whatis")
    end,
    ["?"] = function()
        run.player:force(if run.player:has_screen() then "help keys" else "help words")
    end,
    ["^Z"] = function()
        run.note("The dungeon waits for you anyway. S saves the run and goes back to town.")
    end,
}

local keys = {}

-- Steps, `s` and `.` take the count typed before them, which their words do not. An option may also swap the steps.
function keys.press(key: string)
    local hero = run.hero
    local count, way = hero.count, ask.way(key)
    local far_way = if #key == 1 and not way then ask.way(key:lower()) else nil
    hero.count = nil
    if key:match("^%d$") then
        hero.count = math.min((count or 0) * 10 + (tonumber(key) or 0), repeating.MOST)
    elseif way then
        for _, known in tiles.WAYS do
            if known.x == way.x and known.y == way.y then
                repeating.start(known.name, count)
            end
        end
    elseif far_way then
        running.start(far_way, "wall")
    elseif key == "s" or key == "." then
        repeating.start(key, count)
    elseif key == " " and hero.options.restonspace then
        repeating.start(".", count)
    elseif WORDLESS[key] then
        WORDLESS[key]()
    elseif #key == 1 and key ~= " " then
        run.note(`'{key}' is no command. Press ? for help.`)
    end
end

return keys
