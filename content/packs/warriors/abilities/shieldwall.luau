--!strict

on.cast(function(cast)
    cast.caster:act("{Actor} {ground|grounds} {your|their} shield, and {are|is} not at home to callers.")
    cast.caster:give_effect("shieldwall", { power = -tune.percent, seconds = tune.seconds })
end)
