--!strict

on.prepare(function(cast)
    return if cast.target:owner() == cast.caster then nil else "Name one of your own summons to give up."
end)

on.cast(function(cast)
    local gained = math.ceil(cast.target:figure("hp") * tune.percent * cast.caster:rank("ritual_lore") / 100)
    cast.target:dismiss("are|is drawn back into the orb")
    cast.caster:heal(0, gained)
    cast.caster:tell(`The ritual gives you {gained} spell points.`)
end)
