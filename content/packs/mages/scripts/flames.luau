--!strict
-- The fireshield's answer.

on.harmed(function(event)
    local attacker, resist = event.by, event.resist
    -- Two fireshields would otherwise answer each other for ever.
    if
        attacker
        and resist
        and not event.returned
        and table.find(tune.answers, resist)
        and attacker:is_alive()
    then
        event.self:act(
            "{Actor's} fireshield lashes back at {target}!",
            { target = attacker, style = "magic" }
        )
        attacker:harm(
            event.amount * tune.times,
            { by = event.self, resist = tune.answers_with, element = "fire", returned = true }
        )
    end
end)
