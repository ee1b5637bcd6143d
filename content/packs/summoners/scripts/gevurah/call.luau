--!strict
-- A fresh arbiter is whole, so one that is fighting cannot be replaced: a fight once picked must be seen through.

local kit = require("scripts/kit")

on.prepare(function(cast)
    local arbiter = cast.caster:followers(tune.monster)[1]
    if arbiter and #arbiter:foes() > 0 then
        return "Your arbiter will not be replaced in the middle of a fight."
    end
    return kit.why_not_summon(cast.caster, tune.monster)
end)

on.cast(function(cast)
    local caster, each = cast.caster, tables.gevurah
    local plate = caster:rank("red_plate")
    kit.summon(caster, tune, {
        power = each.severity * caster:rank("severity"),
        hp = each.red_plate.hp * plate,
        ac = each.red_plate.ac * plate,
    })
end)
