--!strict
-- The summon is used up, and the monster serves in its place.

local forms = require("scripts/yesod/forms")
local kit = require("scripts/kit")

on.prepare(function(cast)
    local most = math.floor(kit.scale(cast.caster, "possess_lore", tune.level))
    if kit.is_hero(cast.target) or cast.target:owner() then
        return "That one has too strong a will to be possessed."
    elseif cast.target:level() > most then
        return `Your summons can possess nothing above level {most}.`
    end
    return forms.why_not_cast(cast.caster)
end)

on.cast(function(cast)
    local owner = kit.master(cast.caster)
    cast.caster:dismiss("are|is used up")
    owner:enlist(cast.target, tune.seconds)
end)
