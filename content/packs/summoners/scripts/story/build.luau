--!strict

local orb = require("scripts/story/orb")

for _, skill in orb.BUILD.skills do
    on.verb(skill[1], function(event)
        orb.answer(event.self, skill[1])
    end)
end
