--!strict
-- Doing the last command again.
--
-- `hero.typing` gathers the inputs of the command in hand, and becomes `hero.last_typed` once it takes time. Each
-- input has the `count` typed before it, or the name of the question that it `answers`.

local run = require("scripts/run")

-- Moving a cursor about could otherwise grow the list without end.
local MOST_INPUTS = 40

-- It is a `key`, a `line` in answer to a question, or a `word` with its `text`.
export type Input = {
    key: string?,
    line: string?,
    word: string?,
    text: string?,
    count: number?,
    answers: string?,
}

local again = {}

function again.record(input: Input, perform: (Input) -> ())
    local hero, question = run.hero, run.hero.asking
    input.count, input.answers = hero.count, question and question.answer
    if input.word == "leave" then
        -- It can come in the middle of a question, and is no part of that command.
        perform(input)
        return
    elseif not question then
        hero.typing = { input }
    elseif hero.typing and #hero.typing >= MOST_INPUTS then
        hero.typing = nil
    elseif
        hero.typing
        and question.form ~= "yes"
        and not (question.letters and input.key and input.key:match("^[?*]$"))
    then
        -- A confirmation is always asked afresh, and a look at the pack is no part of the command.
        table.insert(hero.typing, input)
    end
    perform(input)
    -- Nor are words that answered nothing.
    if input.line and hero.asking == question and hero.typing and hero.typing[#hero.typing] == input then
        table.remove(hero.typing)
    end
    if hero.typing and (hero.owed > 0 or hero.doing) then
        hero.last_typed, hero.typing = hero.typing, nil
    end
end

-- It stops where the game asks something other than it did before.
function again.replay(perform: (Input) -> ())
    local hero = run.hero
    hero.typing = nil
    if not hero.last_typed then
        run.note("You have done nothing to repeat.")
        return
    end
    for _, input in hero.last_typed do
        if input.answers ~= (hero.asking and hero.asking.answer) then
            return
        end
        hero.count = input.count
        perform(input)
    end
end

return again
