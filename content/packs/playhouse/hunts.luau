--!strict
-- For a monster that is written to attack one part. tune: costume (an effect), text.

on.enter(function(event)
    local actor, who = event.self, event.who
    if who:has_effect(tune.costume) and #actor:foes() == 0 and actor:notices(who) then
        actor:engage(who)
    end
end)

on.fight(function(event)
    local actor = event.self
    if event.who:has_effect(tune.costume) and not actor:has_effect("on_cue") then
        actor:give_effect("on_cue")
        actor:act(tune.text, { target = event.who, style = "danger" })
    end
end)

on.fight_end(function(event)
    event.self:remove_effect("on_cue")
end)
