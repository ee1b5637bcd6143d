--!strict
-- One command from start to finish: reading it, letting time pass, and showing the result.

local again = require("scripts/interface/again")
local ask = require("scripts/ask")
local commands = require("scripts/commands")
local display = require("scripts/display")
local ending = require("scripts/ending")
local options = require("scripts/options")
local run = require("scripts/run")
local running = require("scripts/running")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")
local time = require("scripts/time")
local words = require("base:library/words")

require("scripts/parts")

local MOST_COUNT = 999
-- How many questions the words after a command may answer.
local MOST_ANSWERS = 20
local UPRIGHT: { [string]: string } = { up = "<", down = ">" }
-- Choices of the menu `answer` that are no commands.
local ANSWERS = { "yes", "no", "item", "new", "fountain", "throne" }

local play = {}

function play.go_to_camp(player: Thing)
    player:draw(nil)
    player:open_menu("roles")
    if player:room() ~= game.room("camp") then
        player:move_to(game.room("camp") :: Thing)
    end
end

-- `before` is the turn at which the command began. Without one, the map is shown whatever has changed.
function play.carry_on(before: number?)
    local player, hero = run.player, run.hero
    if time.pass() and not hero.is_timed then
        hero.is_timed = true
        player:after(0.1, "carry_on")
    end
    if hero.fate then
        ending()
        play.go_to_camp(player)
        return
    elseif hero.is_leaving then
        hero.is_leaving = nil
        player:tell("Your run is saved. Go down the steps again to carry on.")
        player:hold_until_saved()
        player:move_to(game.room("ruins") :: Thing)
        return
    end
    local question = hero.asking
    local menu = if not question then "play" elseif question.form == "text" then "text" else "answer"
    if question and question.is_new then
        question.is_new = nil
        local count = if question.form == "item" and question.data.count then ` {question.data.count}` else ""
        player:ask(question.prompt .. count, menu)
    else
        player:open_menu(menu)
    end
    display.draw({
        whole = hero.wants_map,
        quiet = before == hero.turn and not hero.wants_map and not (question and question.form == "spot"),
    })
    hero.wants_map = nil
end

local function press(key: string)
    local hero = run.hero
    local count, way, far_way = hero.count, ask.way(key), #key == 1 and ask.way(key:lower())
    hero.count = nil
    if key:match("^%d$") then
        hero.count = math.min((count or 0) * 10 + (tonumber(key) or 0), MOST_COUNT)
    elseif way then
        for _, known in tiles.WAYS do
            if known.x == way.x and known.y == way.y then
                commands.start(commands.by_word[known.name], count)
            end
        end
    elseif far_way then
        running.start(far_way, "wall")
    elseif commands.by_key[key] or (key == " " and hero.options.restonspace) then
        commands.start(commands.by_key[key] or commands.by_key["."], count)
    elseif #key == 1 and key ~= " " then
        run.note(`'{key}' is no command. Press ? for help.`)
    end
end

-- As keys, "up" and "down" are arrows.
local function hear_word(word: string)
    ask.hear(run.hero.asking.form == "direction" and UPRIGHT[word] or word)
end

-- As many words as name something carried, and what follows them.
local function split_name(text: string): (string, string)
    local name, rest = words.first(text)
    local word, after = words.first(rest)
    while #word > 1 and #ask.named(`{name} {word}`, run.hero.asking) > 0 do
        name, rest = `{name} {word}`, after
        word, after = words.first(rest)
    end
    -- "scroll of fire" must not be taken for the only scroll.
    if name:match(" of$") then
        return text, ""
    end
    return name, rest
end

-- Each word answers one question. An item's name may be several, and a question that wants text takes the rest.
local function answer_with(text: string)
    local word, rest = words.first(text)
    for _ = 1, MOST_ANSWERS do
        local question = run.hero.asking
        if word == "" or not question then
            return
        elseif question.form == "text" then
            ask.hear(text)
            return
        elseif question.form == "item" and word:match("^%d+.?$") then
            for _, key in word:split("") do
                ask.hear(key)
            end
        elseif question.form == "item" and #word > 1 then
            word, rest = split_name(text)
            ask.hear(word)
            if run.hero.asking == question then
                return
            end
        elseif question.form == "yes" and #word > 1 and word ~= "yes" and word ~= "no" then
            return
        else
            hear_word(word)
        end
        text = rest
        word, rest = words.first(text)
    end
end

local function obey(word: string, text: string)
    local command = commands.by_word[word]
    run.hero.count = nil
    if run.hero.asking and command ~= commands.by_word.leave then
        hear_word(word)
    elseif command.with_text and text ~= "" then
        command.with_text(text)
    else
        commands.start(command, math.min(tonumber(text:match("^%d+$") or "") or 1, MOST_COUNT))
        answer_with(text)
    end
end

-- An input is a `key`, a `line` in answer to a question, or a `word` with its `text`.
local function perform(input: any)
    if input.word then
        obey(input.word, input.text)
    elseif run.hero.asking and input.line then
        ask.hear_words(input.line)
    elseif run.hero.asking then
        ask.hear(input.key)
    elseif input.key then
        press(input.key)
    end
end

commands.add({
    keys = { "^A" },
    word = "again",
    act = function()
        again.replay(perform)
    end,
})

-- Any key stops a run that is still going, and does nothing else while the hero cannot act.
local function take(player: Thing, input: any)
    if not run.open(player) then
        play.go_to_camp(player)
        return
    end
    local hero, turn = run.hero, run.hero.turn
    run.told = 0
    hero.commands += 1
    if hero.asking or not (hero.doing or hero.helpless or hero.owed > 0) then
        sight.look()
        again.record(input, perform)
    else
        run.disturb()
    end
    play.carry_on(turn)
end

-- Inputs are saved for `again`, and no question takes more than this.
local function kept(text: string): string
    return options.cut(text, tables.interface.longest_option_line)
end

-- Any script that plays on needs the timer.
function play.keep_time(on: any)
    on.timer("carry_on", function(event: any)
        if run.open(event.self) then
            run.hero.is_timed, run.told = nil, 0
            if event.self:realm() == "menace:menace" then
                play.carry_on()
            end
        end
    end)
end

function play.serve(on: any)
    local function hear(player: Thing, key: string)
        take(player, { key = key })
    end
    on.key(function(event: any)
        -- A question that wants text is answered by a line, and no key but Escape is part of that.
        if event.key == "escape" or event.self:menu() ~= "menace:text" then
            hear(event.self, event.key)
        end
    end)
    for word in commands.by_word do
        on.verb(word, function(event: any)
            take(event.self, { word = word, text = kept(event.text) })
        end)
    end
    for _, word in ANSWERS do
        on.verb(word, function(event: any)
            hear(event.self, word)
        end)
    end
    play.keep_time(on)
end

function play.serve_answers(on: any)
    play.serve(on)
    on.line(function(event: any)
        take(event.self, { line = kept(event.text) })
    end)
end

return play
