--!strict
-- Twins stand together against a player, and are far worse to each other.

on.fight(function(event)
    for _, other in event.self:room():livings() do
        if other:definition() == `foundry:{tune.twin}` then
            if event.who == other then
                -- A quarrel this old leaves no time for visitors.
                for _, foe in event.self:foes() do
                    if foe ~= other then
                        event.self:make_peace(foe)
                    end
                end
                event.self:act("{Actor} has been meaning to say this for a hundred years.")
            elseif #other:foes() == 0 then
                other:attack(event.who)
            end
        end
    end
end)

on.before_harm(function(event)
    local by = event.by
    return if by and by:definition() == `foundry:{tune.twin}` then event.amount * tune.times else event.amount
end)
