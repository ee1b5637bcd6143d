--!strict
-- For a monster that a player can `mount` and `dismount`, and that goes where its rider does.
-- tune: effect (which its rider has), and indoors (whether it goes there).

local function rider_of(steed: Thing): Thing?
    local rider: Thing? = steed:get("rider")
    local is_seated = rider
        and rider:exists()
        and rider:room() == steed:room()
        and rider:has_effect(tune.effect)
    return if is_seated then rider else nil
end

local function unseat(steed: Thing, rider: Thing)
    steed:set("rider", nil)
    rider:remove_effect(tune.effect)
    rider:act("{Actor} {get|gets} down from {target}.", { target = steed })
end

local function mount(event: { self: Thing, who: Thing, text: string }): boolean
    local steed, who = event.self, event.who
    if event.text ~= "" and who:find(event.text) ~= steed then
        return false
    elseif who:has_effect(tune.effect) or rider_of(steed) or #steed:foes() > 0 then
        who:tell(
            if who:has_effect(tune.effect) then "You are riding already." else "It is not free to be ridden."
        )
    else
        steed:set("rider", who)
        who:give_effect(tune.effect)
        who:act("{Actor} {climb|climbs} onto {target}.", { target = steed })
    end
    return true
end

on.verb("mount", mount)
on.verb("ride", mount)

on.verb("dismount", function(event)
    local is_rider = rider_of(event.self) == event.who
    if is_rider then
        unseat(event.self, event.who)
    end
    return is_rider
end)

on.before_leave(function(event)
    local to = event.direction and event.self:room():beyond(event.direction)
    if
        rider_of(event.self) == event.who
        and event.how == "walk"
        and to
        and not (tune.indoors or to:is_outdoors())
    then
        return "You must 'dismount' to go in there."
    end
    return nil
end)

-- It goes first, so that its rider sees it on arriving.
on.leave(function(event)
    local steed = event.self
    local to = event.direction and steed:room():beyond(event.direction)
    if rider_of(steed) ~= event.who then
        return
    elseif to and event.how == "walk" and to == event.who:room_for(assert(to:definition())) then
        steed:move_to(to)
    else
        unseat(steed, event.who)
    end
end)

on.move(function(event)
    local rider: Thing? = event.self:get("rider")
    if event.how ~= "placed" and rider and rider:exists() then
        unseat(event.self, rider)
    end
end)

on.die(function(event)
    local rider = rider_of(event.self)
    if rider then
        unseat(event.self, rider)
    end
end)
