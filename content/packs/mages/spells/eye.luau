--!strict

on.cast(function(cast)
    local beyond = cast.caster:room():beyond(cast.direction)
    if beyond then
        cast.caster:act(
            "{Actor} {send|sends} a small floating eye {way}.",
            { style = "magic", values = { way = game.word_for(cast.direction or "") } }
        )
        cast.caster:show_room(beyond)
    end
end)
