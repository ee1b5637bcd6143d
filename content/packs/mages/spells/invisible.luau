--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect("invisible") then "You are invisible already." else nil
end)

on.cast(function(cast)
    cast.caster:give_effect("invisible")
end)
