--!strict

local court = require("scripts/gevurah/court")

on.hit(function(event)
    court.close_case(event.self, event.who)
end)
