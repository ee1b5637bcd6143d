--!strict

on.cast(function(cast)
    cast.target:harm(7, { by = cast.caster })
end)
