--!strict

on.prepare(function(cast)
    for _, effect in tune.effects do
        if cast.caster:has_effect(effect) then
            return nil
        end
    end
    return "It is above ground already."
end)

on.cast(function(cast)
    for _, effect in tune.effects do
        cast.caster:remove_effect(effect)
    end
end)
