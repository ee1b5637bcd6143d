--!strict

on.cast(function(cast)
    if cast.caster:has_effect("shield") then
        cast.caster:tell("You renew the sheen on your robe.")
    end
    local ac = tune.base + cast.caster:level() // tune.levels_a_point
    cast.caster:give_effect("shield", { seconds = tune.seconds, power = ac })
end)
