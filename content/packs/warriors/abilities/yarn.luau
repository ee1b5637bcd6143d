--!strict
-- The story of the warrior's best kill, which grows with each telling.

local TELLINGS = {
    "{Actor} {tell|tells} of a fight with {foe}. It was close, and there was some luck in it.",
    "{Actor} {tell|tells} of the fight with {foe}, which was a good deal bigger than they usually come.",
    "{Actor} {tell|tells} of the fight with {foe}, and its brother, in the rain.",
    "{Actor} {tell|tells} of the fight with {foe} and eleven others, uphill, armed with a spoon.",
    "{Actor} {tell|tells} of the war with {foe}. It lasted all winter, and is why the river bends.",
}

on.prepare(function(cast)
    return if cast.caster:get("best_name") then nil else "You have nothing to tell yet. Go and win something."
end)

on.cast(function(cast)
    local warrior = cast.caster
    local foe: string = warrior:get("best_name", "")
    local times = if warrior:get("told_of", "") == foe then warrior:get("tellings", 0) % #TELLINGS + 1 else 1
    warrior:set("told_of", foe)
    warrior:set("tellings", times)
    warrior:act(TELLINGS[times], { values = { foe = foe } })
end)
