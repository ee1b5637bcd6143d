--!strict

local forms = require("scripts/yesod/forms")

on.prepare(function(cast)
    return forms.why_not_cast(cast.caster)
end)

on.cast(function(cast)
    cast.caster:engage(cast.target)
    cast.caster:give_effect("channelling", { seconds = tune.seconds + 1 })
    cast.caster:give_effect("recharging", { seconds = tune.seconds, by = cast.target })
end)
