--!strict

local wall = require("scripts/netzach/wall")

on.prepare(function(cast)
    return wall.why_not_block(cast.target)
end)

on.cast(function(cast)
    cast.target:attack(cast.caster)
end)
