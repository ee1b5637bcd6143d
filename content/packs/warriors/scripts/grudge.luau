--!strict
-- A goaded monster goes back to the warrior, whatever has turned its head meanwhile.

on.tick(function(event)
    local monster = event.self
    local _, warrior = monster:effect_power("goaded")
    if warrior and table.find(monster:foes(), warrior) then
        monster:face(warrior)
    else
        monster:remove_effect("goaded")
    end
end)
