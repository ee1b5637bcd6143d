--!strict
-- For a room that swallows what players drop, and pays for it. tune: percent (of its value), most (coins for one thing).

on.drop(function(event)
    local who, item = event.who, event.item
    -- Coins and full bags are spared, as nobody means to throw those away.
    if who:kind() == "player" and item:definition() ~= "base:coins" and #item:contents() == 0 then
        local coins = math.min(tune.most, item:value() * tune.percent // 100)
        who:act("{Item} sinks into the rubbish.", { item = item })
        if item:destroy() and coins > 0 then
            who:exchange({ coins = coins })
        end
    end
end)
