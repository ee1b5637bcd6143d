--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("bulwark") then "You are standing in bulwark already." else nil
end)

on.cast(function(cast)
    cast.caster:act("{Actor} {sink|sinks} at the knees, and {become|becomes} part of the architecture.")
    cast.caster:give_effect("bulwark", { power = -tune.percent })
end)
