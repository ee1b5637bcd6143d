--!strict
-- For the room that is a vehicle's inside. Those in it can steer it and `look out`, and its exit `out` leads to
-- wherever the vehicle is. tune: body (the fixed item that is its outside), verb (such as "drive" or "row"), and
-- ground (where it can go: "outdoors", "anywhere", or a tag of rooms).

local function body(): Thing?
    return game.items(tune.body)[1]
end

local function join_up(inside: Thing)
    local outside = body()
    if outside then
        inside:add_exit("out", outside:room())
    end
end

local function is_ground(room: Thing): boolean
    return tune.ground == "anywhere"
        or (tune.ground == "outdoors" and room:is_outdoors())
        or room:has_tag(tune.ground)
end

-- Nobody rides past a guard or a gate that would have stopped them on foot.
local function refusal(inside: Thing, from: Thing, way: string): string?
    local to, door = from:beyond(way), from:door(way)
    for _, rider in inside:livings() do
        local may, why = true, nil :: string?
        if rider:kind() == "player" then
            may, why = rider:may_walk(way, from)
        end
        if not may then
            return why
        end
    end
    if door and door.state ~= "open" then
        return `Someone must open {door.name} first.`
    elseif not to or to == inside or not is_ground(to) then
        return "It will not go in there."
    end
    return nil
end

-- In a new world this room may be stocked before the one that holds the vehicle.
on.reset(function(event)
    event.self:after(0.1, "join_up")
end)

on.timer("join_up", function(event)
    join_up(event.self)
end)

on.enter(function(event)
    join_up(event.self)
end)

on.verb(tune.verb, function(event)
    local inside, outside, way = event.self, body(), event.text:lower()
    if not outside or way == "" then
        event.who:tell(`Type it like this: {game.word_for(tune.verb)} DIRECTION`)
        return true
    end
    local from = outside:room()
    local why = refusal(inside, from, way)
    if why then
        event.who:tell(why)
        return true
    end
    outside:act("{Actor} moves off.", { to = "others" })
    outside:move_to(event.who:room_for(assert(assert(from:beyond(way)):definition())))
    outside:act("{A actor} draws up.", { to = "others" })
    join_up(inside)
    event.who:act("{Actor} {get|gets} under way.")
    for _, rider in inside:livings() do
        if rider:kind() == "player" then
            rider:show_room(outside:room())
        end
    end
    return true
end)

on.verb("look out", function(event)
    local outside = body()
    if outside then
        event.who:show_room(outside:room())
    end
    return outside ~= nil
end)
