--!strict
-- The engine cannot walk, so it is moved by calling it afresh. A fresh one is whole, so not in a fight.

local kit = require("scripts/kit")

on.prepare(function(cast)
    local engine = cast.caster:followers(tune.monster)[1]
    if engine and #engine:foes() > 0 then
        return "Your engine cannot be taken down in the middle of a fight. You could 'repair' it."
    elseif cast.caster:room():is_safe() then
        return "An engine could not shoot from here, nor follow you out. Call it where there may be fighting."
    end
    return kit.why_not_summon(cast.caster, tune.monster)
end)

on.cast(function(cast)
    local caster, each, power = cast.caster, tables.hod, 0
    for upgrade, percent in each.power :: any do
        power += percent * caster:rank(upgrade)
    end
    local engine = kit.summon(caster, tune, { power = power, ac = each.ac * caster:rank("enginecraft") })[1]
    if engine and caster:rank("spyglass") > 0 then
        engine:give_effect("far_sight", { power = each.sight * caster:rank("spyglass") })
    end
end)
