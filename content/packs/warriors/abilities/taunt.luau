--!strict

local attention = require("scripts/attention")
local dice = require("base:library/dice")

local TAUNTS = {
    "{Actor} {ask|asks} {target} whether there is a grown one at home.",
    "{Actor} {offer|offers} to wait while {target} {target:fetch|fetches} help.",
    "{Actor} {do|does} an impression of {target}. It is unkind, and very like.",
    "{Actor} {look|looks} {target} up and down, and {ask|asks} when the fighting starts.",
}

on.prepare(function(cast)
    return if attention.canTurn(cast.target) then nil else "That one chooses its own quarrels."
end)

on.cast(function(cast)
    cast.caster:act(dice.pick(TAUNTS), { target = cast.target })
    attention.goad(cast.caster, cast.target, tune.seconds, tune.careless)
    cast.target:act("{Actor} {round|rounds} on {target}.", { target = cast.caster, style = "danger" })
end)
