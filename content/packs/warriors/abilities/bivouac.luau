--!strict

on.prepare(function(cast): string?
    local room = cast.caster:room()
    if room:is_safe() then
        return "Somebody looks after this place, and would have views about a fire."
    end
    for _, thing in room:contents() do
        if thing:definition() == "warriors:campfire" then
            return "There is a perfectly good fire here already."
        end
    end
    return nil
end)

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {crouch|crouches} over nothing much, and {stand|stands} up from a campfire. Anyone could `warm hands`."
    )
    cast.caster:room():create("campfire"):set_lifetime(tune.seconds)
end)
