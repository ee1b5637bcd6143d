--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("storm") then nil else "It is on the ground already."
end)

on.cast(function(cast)
    cast.caster:remove_effect("storm")
end)
