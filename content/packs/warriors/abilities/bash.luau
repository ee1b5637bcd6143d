--!strict

local arms = require("scripts/arms")

on.prepare(function(cast)
    return if cast.target:has_effect("wary")
        then "That one has just been bashed, and is watching for it."
        else nil
end)

on.cast(function(cast)
    local warrior, foe = cast.caster, cast.target
    local hasShield = arms.hasShield(warrior)
    local line = if hasShield
        then "{Actor} {bash|bashes} {target} with the flat of a shield."
        else "{Actor} {bash|bashes} {target} with a shoulder."
    warrior:act(line, { target = foe })
    arms.strike(warrior, foe, tune.percent)
    if not foe:is_alive() then
        return
    end
    foe:give_effect("wary", { seconds = tune.wary_seconds })
    foe:give_effect("held", { seconds = if hasShield then tune.shield_seconds else tune.seconds })
    if foe:has_effect("held") then
        foe:act("{Actor} {are|is} stunned.", { style = "good" })
    else
        foe:act("{Actor} {do|does} not so much as blink.")
    end
end)
