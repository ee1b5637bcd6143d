--!strict

local forms = require("scripts/yesod/forms")
local kit = require("scripts/kit")

on.prepare(function(cast)
    if cast.unbidden and cast.caster:has_effect("channelling") then
        return "It is busy."
    end
    return forms.why_not_cast(cast.caster)
end)

on.cast(function(cast)
    local percent = kit.scale(cast.caster, "spark_lore", tune.percent)
        * (if cast.unbidden then tune.unbidden / 100 else 1)
    cast.caster:remove_effect("channelling")
    cast.target:harm(kit.power(cast.caster, percent), { by = cast.caster, resist = "magic" })
    -- Autocasts fall on the same instant of each heartbeat, so their stun could stop every blow.
    if not cast.unbidden then
        kit.stun(cast.target, tune.stun)
    end
end)
