--!strict

local dice = require("base:library/dice")

local SINS = {
    "having eaten a patient's grapes, and then discussed his appetite with the family",
    "saying that it would not hurt a bit",
    "resting both eyes at once, on a night in February",
    "having folded a fitted sheet by rolling it up",
    "a moment's pride in a bandage",
    "telling Mr Ailey that there was a lot of it about",
    'not having listened to the last confession, and saying "Quite"',
    "cold hands",
}

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {confess|confesses} to {sin}.",
        { speech = true, values = { sin = dice.pick(SINS) } }
    )
    cast.caster:tell("Your rushlight has heard worse.")
end)
