--!strict

on.cast(function(cast)
    local caster, target = cast.caster, cast.target
    local resistance = if target:kind() == "player" then target:level() else (target:level() + 1) // 2
    local beats = tune.beats_a_point * random(tune.scale * (caster:level() + 1) // resistance)
    caster:act(
        "{Actor} {throw|throws} a loop of pale cord round {target}.",
        { target = target, style = "magic" }
    )
    if beats == 0 or not target:can_have("held") then
        target:act("{Actor} {slip|slips} out of it at once.")
        return
    end
    target:act("{Actor} {are|is} held fast.", { style = "magic" })
    target:give_effect("held", { seconds = beats * tune.seconds_a_beat })
end)
