--!strict

on.cast(function(cast)
    if cast.caster:has_effect("glow") then
        cast.caster:tell("You draw up a little more rush.")
    end
    cast.caster:give_effect("glow", { seconds = tune.seconds })
end)
