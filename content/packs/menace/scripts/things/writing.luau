--!strict
-- What is written on the floor: how it is read, how it wears, and whom it scares.
--
-- Each of `level.writings` has `x`, `y`, `text`, and in `way` the name of a row of `engraving_ways`.

local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local run = require("scripts/run")
local words = require("base:library/words")

local ENGRAVING = tables.engraving
local SCUFFS = ENGRAVING.scuffs

local writing = { ways = {} :: { [string]: any } }
for place, row in tables.engraving_ways do
    local way: any = table.clone(row)
    way.hardness = place
    writing.ways[row.name] = way
end

function writing.at(spot: Spot): any
    if run.level.writings then
        for _, written in run.level.writings do
            if written.x == spot.x and written.y == spot.y then
                return written
            end
        end
    end
    return nil
end

local function erase(written: any)
    if written then
        table.remove(run.level.writings, table.find(run.level.writings, written))
    end
end

-- On a level that is full of writing, the oldest goes.
function writing.put(spot: Spot, text: string, way: string)
    erase(writing.at(spot))
    local all = run.level.writings or {}
    table.insert(all, { x = spot.x, y = spot.y, text = text, way = way })
    if #all > ENGRAVING.most then
        table.remove(all, 1)
    end
    run.level.writings = all
end

-- By whole characters, since some are more than a byte.
function writing.letters(text: string): { string }
    local letters = {}
    for letter in text:gmatch(utf8.charpattern) do
        table.insert(letters, letter :: string)
    end
    return letters
end

-- A letter is first smudged and then lost.
function writing.scuff(spot: Spot, times: number)
    local written = writing.at(spot)
    local wears = written and writing.ways[written.way].wears_one_in
    if not written or wears == 0 or not dice.one_in(wears) then
        return
    end
    local letters = writing.letters(written.text)
    for _ = 1, times do
        local place = dice.d(#letters)
        letters[place] = if letters[place] == "?" or letters[place] == " " then " " else "?"
    end
    written.text = words.trimmed(table.concat(letters))
    if written.text == "" then
        erase(written)
    end
end

local function read()
    local written = writing.at(run.hero)
    local way = written and writing.ways[written.way]
    if
        way
        and not run.hero.swallowed
        and (not body.is_blind() or (way.deep and not body.has("levitation")))
    then
        run.say(`{way.told}: "{written.text}"`)
    end
end

hooks.add("looked_here", read)
hooks.add("entered_level", read)

hooks.add("moved", function(from: Spot)
    if not body.has("levitation") then
        writing.scuff(from, SCUFFS.step)
    end
    read()
end)

hooks.add("monster_stepped", function(monster: any)
    writing.scuff(monster, SCUFFS.step)
end)

hooks.add("before_attack", function()
    writing.scuff(run.hero, SCUFFS.fighting)
end)

hooks.add("each_turn", function()
    if writing.at(run.hero) and dice.one_in(ENGRAVING.standing_one_in) then
        writing.scuff(run.hero, SCUFFS.standing)
    end
end)

hooks.add("scares", function(monster: any): boolean
    local written = writing.at(run.hero)
    return written ~= nil
        and monster.kind ~= "Wizard of Yendor"
        and written.text:lower():find(ENGRAVING.ward, 1, true) ~= nil
end)

return writing
