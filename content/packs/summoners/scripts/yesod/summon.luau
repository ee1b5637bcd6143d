--!strict

local kit = require("scripts/kit")

on.prepare(function(cast)
    return kit.why_not_summon(cast.caster, tune.monster)
end)

on.cast(function(cast)
    local caster = cast.caster
    kit.summon(caster, tune, {
        power = tables.yesod.fervour * caster:rank("fervour"),
        sp = tables.yesod.deep_well * caster:rank("deep_well"),
        hp = kit.scale(caster, tune.upgrade, tune.sturdier),
    })
end)
