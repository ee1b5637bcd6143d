--!strict

on.before_harm(function(event)
    return if event.ranged then 0 else nil
end)
