--!strict
-- A hark goes for anyone who talks in front of it.

on.say(function(event)
    if #event.self:foes() == 0 and event.self:may_harm(event.who) and not event.self:spares(event.who) then
        event.self:act("{Actor's} ears swing round to {target}.", { target = event.who, style = "danger" })
        event.self:attack(event.who)
    end
end)
