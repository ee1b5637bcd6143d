--!strict
-- The imp robs each prisoner once at most.

on.heartbeat(function(event)
    for _, guest in event.self:room():livings() do
        local coins = math.min(tune.coins, guest:figure("coins"))
        if guest:has_effect("prison") and not guest:get("robbed") and coins > 0 and chance(tune.chance) then
            event.self:act(
                "{Actor} admires {target's} purse, and charges for the valuation.",
                { target = guest }
            )
            guest:exchange({ pay = coins })
            guest:set("robbed", true)
        end
    end
end)
