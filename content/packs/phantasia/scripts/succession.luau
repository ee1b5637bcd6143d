--!strict
-- The king and the valar keep their places under a new name.

local words = require("base:library/words")

on.rename(function(event)
    for _, rank in { "king", "valar" } do
        if string.lower(game.get(rank, "")) == event.name then
            game.set(rank, words.capital(event.new_name))
        end
    end
end)
