--!strict

local birth = require("scripts/birth")

local choices = { leave = require("scripts/travel").leave } :: any
for _, kind in tables.types do
    choices[kind.id] = function(player: Thing)
        birth(player, kind.id)
    end
end

require("scripts/play").serve(on, "types", choices)
