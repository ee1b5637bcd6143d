--!strict
-- Full tilt ends with the momentum, whether that was spent or ran out.

on.finish(function(event)
    event.self:remove_effect("full_tilt")
end)
