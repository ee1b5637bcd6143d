--!strict
-- Invisibility lasts only as long as it is paid for.

on.tick(function(event)
    if not event.self:spend(tune.sp) then
        event.self:tell("You have too few spell points to stay invisible.")
        event.self:remove_effect("invisible")
    end
end)
