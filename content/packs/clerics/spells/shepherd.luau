--!strict

local journeys = require("scripts/journeys")

on.prepare(function(cast)
    local cleric, ghost = cast.caster, cast.target
    if ghost:is_alive() then
        return "The living can walk."
    elseif not cleric:is_ally(ghost) then
        return "You may shepherd only one of your own 'group'."
    elseif ghost:room() == cleric:room() then
        return "Their ghost is here already, and you could 'rekindle' it."
    end
    return journeys.objection(ghost, cleric:room())
end)

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {hold|holds} {your|their} rushlight high, and {call|calls} somebody in for the night.",
        { style = "magic" }
    )
    journeys.go(
        cast.target,
        cast.caster:room(),
        "A long way off, there is a small light that knows your name."
    )
end)
