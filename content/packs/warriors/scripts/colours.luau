--!strict
-- The banner puts heart into the bearer's friends.

on.tick(function(event)
    local bearer = event.self
    local room = bearer:room()
    -- Two banners in one room do the work of one, so only the first bearer's counts.
    for _, friend in room:livings() do
        if friend == bearer then
            break
        elseif friend:has_effect("banner") and bearer:is_ally(friend) then
            return
        end
    end
    for _, friend in bearer:allies() do
        if friend ~= bearer and friend:kind() == "player" and friend:is_alive() then
            friend:restore("sp", event.power)
        end
    end
end)
