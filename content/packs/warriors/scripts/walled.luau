--!strict
-- A shieldwall needs its shield, and leaves no arm for ordinary blows.

on.before_strike(function()
    return "The shield stays up, and no blow comes round it."
end)

on.remove(function(event)
    if event.who == event.self and event.item:slot() == "shield" then
        event.self:remove_effect("shieldwall")
    end
end)
