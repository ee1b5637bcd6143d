--!strict

local forms = require("scripts/yesod/forms")

on.prepare(function(cast)
    return forms.why_not_cast(cast.caster)
end)

on.cast(function(cast)
    cast.caster:remove_effect("channelling")
    cast.caster:give_effect("storm")
end)
