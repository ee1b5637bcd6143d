--!strict

local garden = require("scripts/tipheret/garden")

on.prepare(function(cast)
    return garden.why_not_plant(cast.caster, cast.target, tune)
end)

on.cast(function(cast)
    garden.plant(cast.caster, cast.target, cast.text, tune)
end)
