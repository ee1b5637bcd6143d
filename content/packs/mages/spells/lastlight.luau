--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("lastlight") then "You already have that light." else nil
end)

on.cast(function(cast)
    cast.caster:give_effect("lastlight", { seconds = tune.seconds })
end)
