--!strict

on.hit(function(event)
    if event.who:is_alive() and not event.who:has_effect("slowed") then
        event.who:give_effect("slowed", { seconds = tune.seconds, power = tune.slows })
    end
end)
