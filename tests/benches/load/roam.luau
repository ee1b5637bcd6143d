--!strict

on.verb("roam", function(event)
    local field = game.room("f" .. event.text)
    if field then
        event.who:place(field)
    end
    return true
end)
