--!strict

on.cast(function(cast)
    cast.caster:summon("hound", { count = 2, seconds = 600 })
end)
