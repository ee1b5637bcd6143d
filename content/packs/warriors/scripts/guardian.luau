--!strict
-- When a warrior stops guarding, for whatever reason, the friend is told.

on.finish(function(event)
    for _, player in game.players() do
        local _, warrior = player:effect_power("guarded")
        if warrior == event.self then
            player:remove_effect("guarded")
            event.self:act("{Actor} {are|is} no longer guarding you.", { to = player })
        end
    end
end)
