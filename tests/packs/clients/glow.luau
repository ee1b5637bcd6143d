--!strict

on.cast(function(cast)
    cast.caster:give_effect("glow")
    cast.caster:send_gmcp("House.Glow", { bright = true })
end)
