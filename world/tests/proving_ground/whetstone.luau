--!strict

on.use(function(event)
    if event.target then
        event.target:improve("dex", 2)
    end
end)
