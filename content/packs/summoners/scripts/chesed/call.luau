--!strict

local kit = require("scripts/kit")

on.prepare(function(cast)
    return kit.why_not_summon(cast.caster, tune.monster)
end)

on.cast(function(cast)
    local rank, gain = cast.caster:rank(tune.upgrade), tables.chesed.great_heart
    kit.summon(cast.caster, tune, { power = gain.power * rank, hp = gain.hp * rank })
end)
