--!strict

local burr = require("scripts/netzach/burr")

on.prepare(function(cast)
    return if cast.target:has_effect("infested") then "That one has a burr already." else nil
end)

on.cast(function(cast)
    burr.stick(cast.caster, cast.target)
end)
