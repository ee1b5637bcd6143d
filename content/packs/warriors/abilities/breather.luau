--!strict

local momentum = require("scripts/momentum")

on.prepare(function(cast)
    return if cast.caster:figure("hp") < cast.caster:figure("max_hp") then nil else "You are not hurt."
end)

on.cast(function(cast)
    local warrior = cast.caster
    warrior:act(
        "{Actor} {give|gives} a pace of ground, {spit|spits}, and {look|looks} a little better.",
        { style = "good" }
    )
    warrior:heal(warrior:figure("max_hp") * momentum.spend(warrior) * tune.percent_a_point // 100)
end)
