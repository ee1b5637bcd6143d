--!strict

on.prepare(function(cast)
    return if cast.caster:room():allows_teleport()
        then nil
        else "Something here stops all travel by magic, so the place will not stay in your mind."
end)

on.cast(function(cast)
    cast.caster:set("teleport", cast.caster:room():id())
    cast.caster:act("{Actor} {memorize|memorizes} every corner of this place.", { style = "magic" })
end)
