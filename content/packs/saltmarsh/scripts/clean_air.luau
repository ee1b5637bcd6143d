--!strict
-- When the Fret is spread thin, every player in the room gets some spell points back.

on.start(function(event)
    for _, other in event.self:room():livings() do
        if other:kind() == "player" then
            other:heal(0, tune.sp)
        end
    end
end)
