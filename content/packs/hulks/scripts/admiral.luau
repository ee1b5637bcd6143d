--!strict
-- The Admiral calls down broadsides, which fall on him if the gunners see their rivals' flag.

local colours = require("scripts/colours")
local dice = require("base:library/dice")

on.fight(function(event)
    if not event.self:has_mark("reloading") then
        event.self:mark("reloading", tune.opening)
    end
end)

on.heartbeat(function(event)
    local admiral = event.self
    if #admiral:foes() == 0 or admiral:has_mark("reloading") then
        return
    end
    local colour = if chance(50) then "red" else "blue"
    -- At the last he calls ships by name, and their colour has to be noticed.
    local orders: { string } = if admiral:phase() < 2 then tune.orders[colour] else tune.last_orders[colour]
    admiral:mark("reloading", tune.every)
    admiral:room():set("flying", nil)
    admiral:act(dice.pick(orders), { style = "danger" })
    admiral:after(tune.warning, "broadside", colour)
end)

on.timer("broadside", function(event)
    local admiral = event.self
    local foes = admiral:foes()
    if #foes == 0 then
        return
    end
    if admiral:room():get("flying") == colours.rival(event.data) then
        admiral:act(tune.turned, { style = "good" })
        for _, foe in foes do
            foe:heal(0, tune.cheer)
        end
        admiral:harm(tune.to_admiral, { by = foes[1], resist = "pure" })
        if admiral:is_alive() then
            admiral:give_effect("dismasted")
        end
        return
    end
    admiral:act(tune.landed, { style = "danger" })
    for _, foe in foes do
        if foe:is_alive() and foe:room() == admiral:room() then
            foe:harm(tune.to_foes, { by = admiral, resist = "pure" })
        end
    end
end)

on.fight_end(function(event)
    event.self:cancel("broadside")
    event.self:unmark("reloading")
end)
