--!strict
-- The owl follows whoever is named, or its summoner if nobody is. Sent to a place, it stays there.

local kit = require("scripts/kit")

on.prepare(function(cast)
    return kit.why_not_summon(kit.master(cast.caster), tune.monster)
end)

on.cast(function(cast)
    local summoner = kit.master(cast.caster)
    local owl = kit.summon(summoner, tune, { room = cast.target })[1]
    if not owl then
        return
    end
    owl:give_effect("far_sight", { power = math.floor(kit.scale(owl, tune.upgrade, tune.sight)) })
    local mark = if cast.text == "" then summoner else kit.named_by(owl, cast.text)
    if mark == owl then
        mark = summoner
    end
    if mark then
        owl:give_effect("shadowing", { by = mark })
        owl:tally("follow|follows {target}", mark)
    end
end)
