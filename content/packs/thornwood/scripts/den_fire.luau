--!strict
-- The fire in Old Winter's den, which burns for as long as her thaw lasts.
-- tune: burns and sinks_after (seconds), hp and sp (what its warmth gives to each of her foes).

local function feed(wolf: Thing, who: Thing)
    if game.has_flag("hearth_iced") then
        who:tell("The sticks are cased in ice. The ember needs a few moments to work through it.")
        return
    end
    if wolf:has_mark("fire_high") then
        who:tell("The fire has all that it can eat. Wait until it sinks.")
        return
    end
    who:act("{Actor} {throw|throws} sticks on the fire, and {feel|feels} the good of it.", { style = "good" })
    wolf:engage(who)
    wolf:give_effect("thaw", { seconds = tune.burns })
    wolf:mark("fire_high", tune.sinks_after)
    wolf:after(tune.sinks_after, "sink")
    for _, foe in wolf:foes() do
        foe:heal(tune.hp, tune.sp)
    end
end

local function put_out(wolf: Thing)
    wolf:cancel("sink")
    wolf:unmark("fire_high")
    wolf:remove_effect("thaw")
end

for _, verb in { "feed", "stoke", "kindle" } do
    on.verb(verb, function(event)
        feed(event.self, event.who)
    end)
end

on.timer("sink", function(event)
    event.self:act("The fire is sinking. `Feed` it!", { style = "danger" })
end)

on.heartbeat(function(event)
    if game.has_flag("hearth_iced") then
        put_out(event.self)
    end
end)

on.die(function(event)
    for _, other in event.self:room():livings() do
        if other:definition() == "thornwood:white_cub" then
            other:act("{Actor} burrows back into the fur, to wait for November.")
            other:destroy()
        end
    end
end)

-- She cannot be worn down by someone who keeps running away.
on.fight_end(function(event)
    local wolf = event.self
    game.unflag("hearth_iced")
    if wolf:is_alive() then
        put_out(wolf)
        wolf:heal(wolf:figure("max_hp"))
    end
end)
