--!strict

on.cast(function(cast)
    cast.caster:act("{Actor} {set|sets} {your|their} jaw, and {decide|decides} to feel it all tomorrow.")
    cast.caster:give_effect("grit", { seconds = tune.seconds })
end)
