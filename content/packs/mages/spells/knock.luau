--!strict

on.prepare(function(cast)
    local door = cast.caster:room():door(cast.direction)
    if not door or door.state ~= "locked" then
        return "It is not locked."
    end
    return if door.warded
        then "That lock is warded against magic. You will need to open it the proper way."
        else nil
end)

on.cast(function(cast)
    local room = cast.caster:room()
    local door = room:door(cast.direction)
    cast.caster:act(
        "{Actor} {knock|knocks} three times on {door}.",
        { style = "magic", values = { door = if door then door.name else "the door" } }
    )
    if chance(cast.caster:level() * 100 // tune.sure_at_level) then
        room:set_door(cast.direction, "closed")
        room:tell("The lock thinks it over, and clicks open.")
    else
        room:tell("The lock is not persuaded.")
    end
end)
