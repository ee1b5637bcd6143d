--!strict
-- One heavy hit cracks it, where any number of light ones will not.

on.harmed(function(event)
    if event.amount >= tune.least and not event.self:has_effect("gaping") then
        event.self:act("The flaw in {actor} opens from crown to lip!", { style = "good" })
        event.self:give_effect("gaping", { seconds = tune.seconds })
    end
end)
