--!strict

local forms = require("scripts/yesod/forms")
local kit = require("scripts/kit")

on.prepare(function(cast)
    return if cast.target:has_effect("banish_proof")
        then "That one has been banished too lately."
        else forms.why_not_cast(cast.caster)
end)

on.cast(function(cast)
    local seconds = if kit.is_hero(cast.target) then tune.hero_seconds else tune.seconds
    cast.caster:engage(cast.target)
    cast.target:give_effect("banished", { seconds = seconds })
    cast.target:give_effect("banish_proof", { seconds = seconds + tune.respite })
end)
