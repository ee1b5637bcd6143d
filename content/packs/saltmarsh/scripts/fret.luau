--!strict
-- A fog cannot be worn down over several visits: left alone, it closes up whole.

on.fight_end(function(event)
    event.self:heal(event.self:figure("max_hp"))
end)
