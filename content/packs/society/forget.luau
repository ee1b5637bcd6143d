--!strict
-- A deleted character leaves no record for a namesake.

local people = require("library/people")

on.delete(function(event)
    people.forget(event.name)
end)
