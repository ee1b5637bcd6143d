--!strict

on.prepare(function(cast)
    return if cast.target:kind() == "player" or cast.target:owner()
        then "The order does not point out people's weak places."
        else nil
end)

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {draw|draws} round {target} in light, with a small cross wherever it would hurt.",
        { target = cast.target, style = "magic" }
    )
    cast.caster:engage(cast.target)
    cast.target:give_effect("limn", { seconds = tune.seconds })
end)
