--!strict

local forms = require("scripts/yesod/forms")
local kit = require("scripts/kit")

on.prepare(function(cast)
    return if cast.target:has_effect("banished")
        then "That one is banished already."
        else forms.why_not_cast(cast.caster)
end)

on.cast(function(cast)
    cast.caster:engage(cast.target)
    cast.target:give_effect(
        "banished",
        { seconds = if kit.is_hero(cast.target) then tune.hero_seconds else tune.seconds }
    )
end)
