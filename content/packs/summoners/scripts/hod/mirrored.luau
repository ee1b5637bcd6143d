--!strict
-- Its life is a property, since giving the effect a new power would also renew its time.

on.before_harm(function(event)
    local bearer, kind = event.self, (event.resist or ""):match("[^:]*$")
    if not table.find(tune.stops, kind :: any) then
        return nil
    end
    local life = bearer:get("mirror_life", 0)
    local stopped = math.min(life, event.amount)
    bearer:set("mirror_life", life - stopped)
    if stopped == life then
        bearer:act("The mirror before {actor} shatters.", { style = "magic" })
        bearer:remove_effect("mirrored")
    end
    return event.amount - stopped
end)

on.finish(function(event)
    event.self:set("mirror_life", nil)
end)
