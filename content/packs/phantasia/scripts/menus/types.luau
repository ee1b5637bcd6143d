--!strict

local birth = require("scripts/birth")
local places = require("scripts/places")
local play = require("scripts/play")

local choices: play.Choices<Sheet?> = { leave = places.leave }
for _, kind in tables.types do
    choices[kind.id] = function(player: Thing)
        birth(player, kind.id)
    end
end

play.serve(on, "types", choices)
