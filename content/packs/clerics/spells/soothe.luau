--!strict

local friends = require("scripts/friends")
local grace = require("scripts/grace")
local prayer = require("scripts/prayer")

local function wantsSoothing(one: Thing): boolean
    return friends.isHurt(one) and not one:has_effect("soothe")
end

on.prepare(function(cast)
    return friends.objection(
        cast.caster,
        cast.text,
        wantsSoothing,
        "There is no wound there that is not being soothed."
    )
end)

on.cast(function(cast)
    local cleric = cast.caster
    local patient = friends.meant(cleric, cast.text, wantsSoothing)[1]
    cleric:act(
        '{Actor} {say|says} the order\'s oldest prayer, which is "There, there", and {target} {target:begin|begins} to mend.',
        { target = patient, style = "magic" }
    )
    prayer.bestow(cleric, patient, "soothe", prayer.strength(cleric, tune), tune.seconds)
    if grace.is_earned_by(friends.health(patient)) then
        grace.earn(cleric)
    end
end)
