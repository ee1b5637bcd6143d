--!strict

on.prepare(function(cast): string?
    local door = cast.caster:room():door(cast.direction)
    if not door or door.state ~= "locked" then
        return "It is not locked. Tench would want you to try the handle."
    end
    return if door.warded
        then "No shoulder will shift that one. You will need to open it the proper way."
        else nil
end)

on.cast(function(cast)
    local warrior = cast.caster
    local room = warrior:room()
    local door = room:door(cast.direction)
    warrior:act(
        "{Actor} {take|takes} three steps back, and {put|puts} a shoulder to {door}.",
        { values = { door = if door then door.name else "the door" } }
    )
    if chance(warrior:figure("str") * tune.chance_a_point) then
        room:set_door(cast.direction, "open")
        room:tell("The lock sees reason.")
    else
        room:tell("The door has the better of the argument.")
        warrior:restore("hp", -math.min(tune.bruise, warrior:figure("hp")))
    end
end)
