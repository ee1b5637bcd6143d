--!strict

local arms = require("scripts/arms")

on.prepare(function(cast): string?
    if cast.caster:has_effect("poise") then
        return "You are poised already."
    elseif arms.hasShield(cast.caster) or not cast.caster:weapon() then
        return "Poise needs a weapon in one hand, and no shield on the other."
    end
    return nil
end)

on.cast(function(cast)
    cast.caster:act("{Actor} {turn|turns} side on, and {wait|waits} politely for a mistake.")
    cast.caster:give_effect("poise")
end)
