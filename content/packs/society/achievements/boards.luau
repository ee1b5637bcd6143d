--!strict
-- The scoreboards. An entry cannot be removed, so a deleted character's is marked, and a namesake is entered apart.

local words = require("base:library/words")

local STRUCK = "deleted"

local boards = {}

boards.ALL = { "renown", "experience", "bosses", "quests", "events" }

local function entry_name(key: string): string
    local struck = game.data("struck")
    local before: number? = struck and struck[key]
    return words.capital(key) .. (if before then ` ({before + 1})` else "")
end

function boards.post(player: Thing, board: string, score: number)
    game.record_score(board, entry_name(player:name():lower()), score, `level {player:level()}`)
end

function boards.living(board: string): { Score }
    local entries = {}
    for _, entry in game.scores(board) do
        if entry.text ~= STRUCK then
            table.insert(entries, entry)
        end
    end
    return entries
end

function boards.strike(key: string)
    local name, was_listed = entry_name(key), false
    for _, board in boards.ALL do
        for _, entry in game.scores(board) do
            if entry.name == name then
                was_listed = true
                game.record_score(board, name, entry.score, STRUCK)
            end
        end
    end
    if was_listed then
        local struck = game.data("struck", {})
        struck[key] = (struck[key] or 0) + 1
    end
end

return boards
