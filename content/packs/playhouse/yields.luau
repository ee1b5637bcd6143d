--!strict
-- For a monster that is written to lose to one part. tune: costume (an effect), text.

on.fight(function(event)
    local actor = event.self
    if event.who:has_effect(tune.costume) and not actor:has_effect("upstaged") then
        actor:give_effect("upstaged")
        actor:act(tune.text, { target = event.who, style = "good" })
    end
end)

on.fight_end(function(event)
    event.self:remove_effect("upstaged")
end)
