--!strict

on.cast(function(cast)
    for _, stance in { "bulwark", "fury", "poise" } do
        cast.caster:remove_effect(stance)
    end
    cast.caster:act("{Actor} {stand|stands} square, as first taught.")
end)
