--!strict

on.prepare(function(cast)
    local hasOne = cast.caster:has_effect("light") or cast.caster:has_effect("lastlight")
    return if hasOne then nil else "You have no globe of light to put out."
end)

on.cast(function(cast)
    cast.caster:remove_effect("light")
    cast.caster:remove_effect("lastlight")
end)
