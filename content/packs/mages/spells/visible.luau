--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("invisible") then nil else "You are as visible as you will ever be."
end)

on.cast(function(cast)
    cast.caster:remove_effect("invisible")
end)
