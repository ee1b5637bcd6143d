--!strict
-- The scoreboards, each with one entry for a character.

local boards = {}

boards.ALL = { "renown", "experience", "bosses", "quests", "events" }

function boards.post(player: Thing, board: string, score: number)
    game.record_score(board, player:name(), score, `level {player:level()}`)
end

function boards.strike(name: string)
    for _, board in boards.ALL do
        game.forget_scores(board, name)
    end
end

return boards
