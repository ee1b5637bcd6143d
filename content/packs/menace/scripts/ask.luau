--!strict
-- Questions. One is plain data on the hero, so it outlasts a lost link or a restart.
--
-- Each names the function in `ask.answers` that gets the answer, and may carry plain `data` for it. To speak of a
-- carried item in a later question, keep its letter. Escape drops a question, and then its `given_up` runs if it has one.

local items = require("scripts/items")
local naming = require("scripts/naming")
local options = require("scripts/options")
local pack = require("scripts/pack")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local ask = {
    answers = {} :: { [string]: (answer: any, data: any) -> ...any },
    -- No thing needs more words than this to name it.
    MOST_WORDS = 12,
}

local function put(form: string, prompt: string, answer: string, data: any): any
    run.disturb()
    run.hero.asking = { form = form, prompt = prompt, answer = answer, data = data, is_new = true }
    return run.hero.asking
end

function ask.carried(letter: string): any
    return pack.find(function(item)
        return item.letter == letter
    end)
end

-- The carried things that have every one of these words in their names. Those that a question offers win.
function ask.named(text: string, question: any): { any }
    local wanted, found, offered = {}, {}, {}
    for word in text:lower():gmatch("%S+") do
        table.insert(wanted, ` {word} `)
        if #wanted > ask.MOST_WORDS then
            return found
        end
    end
    for _, item in run.hero.pack do
        local name, fits = (` the {naming.full(item)} {naming.noun(item)} `):lower(), true
        for _, word in wanted do
            fits = fits and name:find(word, 1, true) ~= nil
        end
        if fits then
            table.insert(found, item)
            offered[#offered + 1] = if question.letters:find(item.letter, 1, true) then item else nil
        end
    end
    return if #offered > 0 then offered else found
end

-- `wanted` is the classes that are offered, such as "potion", or a test; the answer may still be any carried item.
-- `extras` are other keys that will do, such as "-", and are answered as they are. A count typed first is `data.count`.
function ask.item(verb: string, wanted: any, answer: string, data: any, extras: string?)
    local letters = extras or ""
    for _, item in run.hero.pack do
        local fits = if type(wanted) == "string"
            then wanted:find(items.kind(item).class, 1, true)
            else not wanted or wanted(item)
        letters ..= if fits then item.letter else ""
    end
    if letters == "" then
        run.say(`You have nothing to {verb}.`)
        return
    end
    local question = put("item", `What do you want to {verb}? [{letters} or ?*]`, answer, data or {})
    question.letters, question.extras = letters, extras or ""
end

-- The answer has `x` and `y` from -1 to 1. For `<` and `>` it has `z` of -1 or 1, and for `.` all are 0.
function ask.direction(answer: string, data: any)
    put("direction", "In what direction?", answer, data)
end

function ask.yes(prompt: string, answer: string, data: any)
    put("yes", `{prompt} [yn]`, answer, data)
end

-- Any one character.
function ask.key(prompt: string, answer: string, data: any)
    put("key", prompt, answer, data)
end

-- A line, cut to its `longest`. It is empty if the player gave up.
function ask.text(prompt: string, answer: string, data: any, longest: number?)
    put("text", prompt, answer, data).longest = longest
end

-- A spot on the map, chosen by moving the cursor.
function ask.spot(prompt: string, answer: string, data: any)
    local question = put("spot", `{prompt} [move with the direction keys, then .]`, answer, data)
    question.x, question.y = run.hero.x, run.hero.y
end

-- With the option `mirrorkeys`, the slanting keys are as the Guidebook misprints them.
function ask.way(key: string): Spot?
    for _, way in tiles.WAYS do
        if key == way.key or key == way.arrow or key == way.name or key == way.short then
            local is_mirrored = key == way.key and way.y ~= 0 and run.hero.options.mirrorkeys
            return { x = if is_mirrored then 0 - way.x else way.x, y = way.y }
        end
    end
    return nil
end

local function list(question: any, key: string)
    local lines = {}
    for _, item in run.hero.pack do
        if key == "*" or question.letters:find(item.letter, 1, true) then
            table.insert(lines, naming.entry(item))
        end
    end
    run.player:page(table.concat(lines, "\n"))
    question.is_new = true
end

local ESCAPES: { [string]: boolean } = { esc = true, escape = true }

-- Each returns the answer, or nothing to go on asking.
local readers: { [string]: (question: any, key: string) -> any } = {}

function readers.item(question, key)
    if key == "?" or key == "*" then
        list(question, key)
        return nil
    elseif key:match("^%d$") then
        question.data.count = math.min((question.data.count or 0) * 10 + (tonumber(key) or 0), 999999)
        question.is_new = true
        return nil
    elseif #key == 1 and question.extras:find(key, 1, true) then
        return key
    end
    local found: { any } = if #key == 1 then { ask.carried(key) } else ask.named(key, question)
    if #found == 1 then
        return found[1]
    elseif #found == 0 then
        run.note("You have no such thing.")
    end
    for _, item in found do
        run.note(naming.entry(item))
    end
    question.is_new = true
    return nil
end

function readers.direction(question, key)
    local way = ask.way(key)
        or (({
            ["<"] = { x = 0, y = 0, z = -1 },
            [">"] = { x = 0, y = 0, z = 1 },
            ["."] = { x = 0, y = 0 },
        }) :: any)[key]
    question.prompt, question.is_new = "In what direction? [hjklyubn, or . for yourself]", not way
    return way
end

function readers.yes(_, key)
    return key == "y" or key == "yes"
end

function readers.key(_, key)
    return key
end

function readers.text(question, text)
    return if ESCAPES[text:lower()] then "" else options.cut(text, question.longest)
end

function readers.spot(question, key)
    local way, stride = ask.way(key:lower()), if key == key:lower() then 1 else 8
    if way then
        question.x = math.clamp(question.x + way.x * stride, 0, tables.dungeon.width - 1)
        question.y = math.clamp(question.y + way.y * stride, 0, tables.dungeon.height - 1)
    end
    return if key == "." or key == "," then { x = question.x, y = question.y } else nil
end

local GIVING_UP: { [string]: boolean } = { escape = true, enter = true, [" "] = true, ["^C"] = true }

function ask.hear(key: string)
    local question = run.hero.asking
    if GIVING_UP[key] and question.form ~= "text" and question.form ~= "yes" then
        run.hero.asking = nil
        run.note("Never mind.")
        if question.given_up then
            ask.answers[question.given_up](nil, question.data)
        end
        return
    end
    local answer = readers[question.form](question, key)
    if answer ~= nil then
        run.hero.asking = nil
        ask.answers[question.answer](answer, question.data)
    end
end

-- Words that are no choice of the menu. They can name a thing, and answer no other question.
function ask.hear_words(text: string)
    local question = run.hero.asking
    if question.form == "text" or (question.form == "item" and #ask.named(text, question) > 0) then
        ask.hear(text)
    else
        local why = if question.form == "item" then "You have no such thing." else "That is no answer."
        run.note(`{why} Type 'esc' to drop the question.`)
        question.is_new = true
    end
end

return ask
