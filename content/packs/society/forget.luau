--!strict
-- A name that is given up leaves no record for a namesake.

local people = require("library/people")

on.delete(function(event)
    people.forget(event.name)
end)

on.rename(function(event)
    people.rename(event.name, event.new_name)
end)
