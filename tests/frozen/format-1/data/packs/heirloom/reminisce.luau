--!strict

on.cast(function(cast)
    cast.caster:give_effect("nostalgia", { power = 7 })
    cast.caster:tell("You remember the old days.")
end)
