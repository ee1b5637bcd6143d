--!strict
-- For a room. tune: verb, question, answer (one word), exit (whose door opens), right and wrong (texts).

on.verb(tune.verb, function(event)
    local reply = string.lower(ask(event.who, tune.question))
    local solved = false
    for word in string.gmatch(reply, "[^%s%p]+") do
        solved = solved or word == string.lower(tune.answer)
    end
    event.who:act(if solved then tune.right else tune.wrong)
    if solved then
        event.self:set_door(tune.exit, "open")
    end
    return true
end)
