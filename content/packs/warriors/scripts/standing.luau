--!strict
-- A last stand: what would have killed leaves one hit point.

on.before_harm(function(event)
    local spare = math.max(0, event.self:figure("hp") - 1)
    if event.amount > spare then
        event.self:act("{Actor} {decline|declines} to fall over.", { style = "good" })
    end
    return math.min(event.amount, spare)
end)
