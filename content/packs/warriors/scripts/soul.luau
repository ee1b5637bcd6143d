--!strict
-- Joining, leaving, and the best kill so far, which `yarn` tells of.

local OWN =
    { "momentum", "bulwark", "fury", "poise", "guarding", "banner", "grit", "shieldwall", "laststand" }

on.join(function(event)
    event.self:act(
        "Type `spells` to see what you can do. Then go `north`, and `talk tench` for a first lesson.",
        { to = "self" }
    )
end)

on.resign(function(event)
    for _, effect in OWN do
        event.self:remove_effect(effect)
    end
end)

on.kill(function(event)
    local warrior, foe = event.self, event.who
    if foe:kind() == "monster" and foe:level() >= warrior:get("best_level", 0) then
        warrior:set("best_level", foe:level())
        warrior:set("best_name", foe:name())
    end
end)
