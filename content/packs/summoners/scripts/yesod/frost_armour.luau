--!strict

on.before_harm(function(event)
    if event.by and event.blow and not event.ranged then
        event.by:give_effect("slowed", { seconds = tune.seconds, power = tune.slows })
    end
end)
