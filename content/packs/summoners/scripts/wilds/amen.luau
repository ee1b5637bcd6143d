--!strict
-- Saying the word aloud is as good as typing it alone.

on.say(function(event)
    if event.text:lower():match("^%A*amen%A*$") and #event.self:foes() > 0 then
        event.who:force("amen")
    end
end)
