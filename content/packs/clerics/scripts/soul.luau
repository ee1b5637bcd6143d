--!strict
-- Members may say `pray` before a prayer's name. What the rushlight held goes with the rushlight.

on.verb("pray", function(event)
    -- A bare `pray` is the church's, and so is any that a ghost says.
    if event.text == "" or not event.who:is_alive() then
        return false
    end
    event.who:force(`cast {event.text}`)
    return true
end)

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
