--!strict
-- A shadow needs a light to cast it, and wastes away in a fight without one. tune: wastes (hit points a heartbeat).

on.heartbeat(function(event)
    local shadow = event.self
    local foe = shadow:foes()[1]
    if foe and not shadow:room():is_lit() then
        shadow:room():tell("With nothing to cast it, the shadow is running out into the rest of the dark.")
        shadow:interrupt()
        shadow:harm(tune.wastes, { by = foe })
    end
end)
