--!strict

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {draw|draws} a line on the ground with one heel, and {stand|stands} on it.",
        { style = "bold" }
    )
    cast.caster:give_effect("laststand", { seconds = tune.seconds })
end)
