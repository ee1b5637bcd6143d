--!strict
-- The `engrave` command.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local items = require("scripts/items")
local naming = require("scripts/naming")
local play = require("scripts/play")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")
local writing = require("scripts/things/writing")

local ENGRAVING = tables.engraving
local WANDS: { [string]: string } = ENGRAVING.wands :: any

local function is_blade(item: any): boolean
    return items.kind(item).class == "weapon" and not table.find(ENGRAVING.blunt, item.kind)
end

-- How it writes, and for a blade or a marker the points that it has to spend. With no tool, it is a finger.
local function way_of(tool: any): (string, number?)
    if not tool then
        return "dust", nil
    elseif WANDS[tool.kind] and tool.charges > 0 then
        return WANDS[tool.kind], nil
    elseif tool.kind == "magic marker" and tool.charges > 0 then
        return "ink", tool.charges
    elseif is_blade(tool) and tool.plus > ENGRAVING.bluntest then
        return "carved", tool.plus - ENGRAVING.bluntest
    end
    return "dust", nil
end

-- Uses up the tool, and cuts `letters` to what it lasts for.
local function wear_down(tool: any, letters: { string }, points: number)
    local most = points * ENGRAVING.letters_per_point
    if #letters > most then
        run.say(`Your {naming.doing(tool, "give out before the end.")}`)
    end
    while #letters > most do
        table.remove(letters)
    end
    tool[if tool.charges then "charges" else "plus"] -= math.ceil(#letters / ENGRAVING.letters_per_point)
    if tool.plus then
        run.say(`The work dulls your {naming.nouns(tool)}.`)
    end
end

function ask.answers.engrave_words(text: string, letter: string)
    local tool, letters = ask.carried(letter), writing.letters(words.trimmed(text))
    local name, points = way_of(tool)
    local way, is_wand = writing.ways[name], name ~= "dust" and not points
    if #letters == 0 then
        run.note("Never mind.")
        return
    elseif points then
        wear_down(tool, letters, points)
    elseif is_wand then
        tool.charges -= 1
        run.say(if name == "burnt" then "A thin flame follows your hand." else "Chips of stone fly up.")
        naming.learn(tool.kind, true)
    end
    for place = 1, if body.is_blind() or body.has("confused") then #letters else 0 do
        letters[place] = if dice.one_in(ENGRAVING.slip_one_in) then "?" else letters[place]
    end
    writing.put(run.hero, table.concat(letters), name)
    run.spend(if is_wand then 1 else math.ceil(#letters / way.letters_per_turn))
    run.say(if body.is_blind() then "You write by touch." else `{way.told}: "{table.concat(letters)}"`)
end

function ask.answers.engrave_with(item: any)
    local tool, old = if item == "-" then nil else item, writing.at(run.hero)
    if tool and tool.used == "worn" then
        run.say("You cannot write with something that you are wearing.")
    elseif old and writing.ways[old.way].hardness > writing.ways[way_of(tool)].hardness then
        run.say("That would not cover what is written here already.")
    else
        ask.text("What do you want to write?", "engrave_words", if tool then tool.letter else "-")
    end
end

on.verb(play.command("engrave", function()
    local hero = run.hero
    if hero.swallowed or body.has("levitation") then
        run.say("You cannot reach the floor.")
    elseif tiles.is(run.level.grid:get(hero.x, hero.y), "{}") then
        run.say("You cannot write on water.")
    else
        ask.item("write with", function(item: any)
            return is_blade(item) or item.charges ~= nil
        end, "engrave_with", nil, "-")
    end
end))
