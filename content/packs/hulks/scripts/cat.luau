--!strict
-- Each tail is a small blow of its own, so armour counts nine times over.

on.heartbeat(function(event)
    local cat = event.self
    local foe = cat:foes()[1]
    if not foe or cat:has_effect("held") or foe:room() ~= cat:room() then
        return
    end
    local stung = 0
    for _ = 1, tune.tails do
        if foe:is_alive() and foe:harm(tune.damage, { by = cat, resist = "blow" }) > 0 then
            stung += 1
        end
    end
    if foe:is_alive() then
        local through = if stung == tune.tails
            then "all nine"
            elseif stung == 0 then "none"
            else tostring(stung)
        cat:act("{Actor} lashes {target} with nine tails. Tails that sting: {through}.", {
            target = foe,
            values = { through = through },
        })
    end
end)
