--!strict
-- When the leading man loses the house, those who fight him get it. tune: sp (given back to each).

on.start(function(event)
    for _, foe in event.self:foes() do
        if foe:kind() == "player" then
            foe:heal(0, tune.sp)
            foe:tell(
                "A patter of applause comes out of the dark. It is for you, and it is better than sleep."
            )
        end
    end
end)
