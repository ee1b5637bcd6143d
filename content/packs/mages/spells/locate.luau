--!strict

on.cast(function(cast)
    cast.caster:act("{Actor} {gaze|gazes} at something a long way off.", { style = "magic" })
    cast.caster:show_room(cast.target:room(), true)
end)
