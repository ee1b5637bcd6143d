--!strict
-- Nobody dies indoors, where a guest's corpse could be locked away from them.

on.before_harm(function(event)
    return if event.self:room():definition() == "comforts:home" then 0 else event.amount
end)

on.move(function(event)
    if event.self:room():definition() ~= "comforts:home" then
        event.self:remove_effect("at_home")
    end
end)
