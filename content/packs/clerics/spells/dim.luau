--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("glow") then nil else "Your rushlight is as low as it goes."
end)

on.cast(function(cast)
    cast.caster:remove_effect("glow")
end)
