--!strict

local prayer = require("scripts/prayer")

on.cast(function(cast)
    local wis = cast.caster:figure("wis")
    cast.caster:act(
        "{Actor} {lift|lifts} {your|their} rushlight, and its small flame falls on {target} like a flatiron.",
        { target = cast.target, style = "magic" }
    )
    prayer.scorch(
        cast.caster,
        cast.target,
        math.min(wis, tune.sure) + random(wis * tune.spread_percent // 100)
    )
end)
