--!strict
-- The dearest of a hall's works gives a title to whoever admires it.

local deeds = require("achievements/deeds")

on.verb("admire", function(event)
    event.who:act("{Actor} {admire|admires} the weathercock, and {try|tries} not to work it out in pies.")
    deeds.reach(event.who, "weathercock", 1)
end)
