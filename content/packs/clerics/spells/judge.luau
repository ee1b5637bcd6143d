--!strict

local grace = require("scripts/grace")
local prayer = require("scripts/prayer")

on.prepare(function(cast)
    return grace.objection(cast.caster, tune.grace)
end)

on.cast(function(cast)
    local cleric, measures = cast.caster, grace.of(cast.caster)
    cleric:act(
        if measures == grace.most
            then "{Actor} {tell|tells} {target} exactly what {your|their} opinion is, and the light of it shows the bones."
            else "{Actor} {hold|holds} {target} up to the light, and {are|is} disappointed.",
        { target = cast.target, style = "magic" }
    )
    grace.spend(cleric, measures)
    prayer.scorch(cleric, cast.target, measures * prayer.strength(cleric, tune))
end)
