--!strict
-- A post is kept only by staying at it.

on.move(function(event)
    event.self:remove_effect("posted")
end)

on.finish(function(event)
    event.self:set("family", nil)
end)
