--!strict

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {shake|shakes} out the guild's colours, which are mostly darn, and {hold|holds} them high.",
        { style = "good" }
    )
    cast.caster:give_effect("banner", { power = tune.sp, seconds = tune.seconds })
end)
