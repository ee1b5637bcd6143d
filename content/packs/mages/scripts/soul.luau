--!strict
-- What the robe was keeping up goes with the robe.

on.join(function(event)
    event.self:act(
        "Type `spells` to see what you can cast, and `talk wren` for a first lesson.",
        { to = "self" }
    )
end)

on.resign(function(event)
    for _, effect in { "shield", "invisible", "fireshield" } do
        event.self:remove_effect(effect)
    end
end)
