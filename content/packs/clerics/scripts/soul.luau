--!strict
-- What the rushlight held goes with the rushlight.

on.join(function(event)
    event.self:act(
        "Type `spells` to see your prayers, and `talk matron` for a first lesson.",
        { to = "self" }
    )
    -- A gift that clerics cannot be given is not one that they can bring in with them.
    event.self:remove_effect("inspire")
end)

on.resign(function(event)
    for _, effect in { "grace", "brimming", "glow", "vigil" } do
        event.self:remove_effect(effect)
    end
end)
