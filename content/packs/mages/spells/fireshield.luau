--!strict

on.cast(function(cast)
    if cast.caster:has_effect("fireshield") then
        cast.caster:tell("You feed the flames.")
    end
    cast.caster:give_effect("fireshield", { seconds = cast.caster:level() * tune.seconds_a_level })
end)
