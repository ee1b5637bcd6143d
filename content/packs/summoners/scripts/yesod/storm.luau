--!strict

on.cast(function(cast)
    cast.caster:remove_effect("channelling")
    if not cast.caster:remove_effect("storm") then
        cast.caster:give_effect("storm")
    end
end)
