--!strict

on.prepare(function(cast)
    return if cast.caster:has_effect(tune.effect)
        then "It is underground, until you order it to 'surface'."
        else nil
end)

on.cast(function(cast)
    local digger = cast.caster
    digger:give_effect(tune.effect)
    for _, foe in digger:foes() do
        digger:make_peace(foe)
    end
end)
