--!strict
-- One command from start to finish: reading it, letting time pass, and showing the result.

local again = require("scripts/interface/again")
local ask = require("scripts/ask")
local display = require("scripts/display")
local ending = require("scripts/ending")
local keys = require("scripts/keys")
local options = require("scripts/options")
local run = require("scripts/run")
local sight = require("scripts/sight")
local time = require("scripts/time")
local words = require("base:library/words")

require("scripts/parts")

-- How many questions the words after a command may answer.
local MOST_ANSWERS = 20
local UPRIGHT: { [string]: string } = { up = "<", down = ">" }

type Input = again.Input
type Handler = (event: { self: Thing, who: Thing, text: string }) -> ()

-- What each word does. `again` has only the saved word to find it by.
local acts: { [string]: (text: string) -> () } = {}

local play = {}

function play.go_to_camp(player: Thing)
    player:draw(nil)
    player:open_menu("roles")
    if player:room() ~= game.room("camp") then
        player:move_to(game.room("camp"))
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
        player:move_to(game.room("ruins"))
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
function play.answer_with(text: string)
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
    run.hero.count = nil
    if run.hero.asking and word ~= "leave" and word ~= "tap" then
        hear_word(word)
    else
        acts[word](text)
    end
end

local function perform(input: Input)
    if input.word then
        obey(input.word, input.text or "")
    elseif input.line and run.hero.asking then
        ask.hear_words(input.line)
    elseif input.key and run.hero.asking then
        ask.hear(input.key)
    elseif input.key then
        keys.press(input.key)
    end
end

function play.again()
    again.replay(perform)
end

-- Inputs are saved for `again`, and no question takes more than this.
local function kept(text: string?): string?
    return text and options.cut(text, tables.interface.longest_option_line)
end

-- Any input stops a run that is still going, and does nothing else while the hero cannot act.
function play.take(player: Thing, input: Input)
    if not run.open(player) then
        play.go_to_camp(player)
        return
    end
    local hero, turn = run.hero, run.hero.turn
    run.told = 0
    hero.commands += 1
    if hero.asking or not (hero.doing or hero.helpless or hero.owed > 0) then
        input.text, input.line = kept(input.text), kept(input.line)
        sight.look()
        again.record(input, perform)
    else
        run.disturb()
    end
    play.carry_on(turn)
end

-- Gives both arguments of `on.verb`, for a command that reads what follows its word.
function play.command_with_text(word: string, act: (text: string) -> ()): (string, Handler)
    acts[word] = act
    return word, function(event)
        play.take(event.self, { word = word, text = event.text })
    end
end

-- Gives both arguments of `on.verb`. What follows the word answers the questions that `act` asks.
function play.command(word: string, act: () -> ()): (string, Handler)
    return play.command_with_text(word, function(text)
        act()
        play.answer_with(text)
    end)
end

-- Each menu or realm that plays on needs this as its timer `carry_on`.
function play.resume(event: { self: Thing, data: any })
    if run.open(event.self) then
        run.hero.is_timed, run.told = nil, 0
        if event.self:realm() == "menace:menace" then
            play.carry_on()
        end
    end
end

return play
