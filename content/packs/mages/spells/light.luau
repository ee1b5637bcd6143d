--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("light") then "You already have that light." else nil
end)

on.cast(function(cast)
    cast.caster:give_effect("light", { seconds = tune.seconds })
end)
