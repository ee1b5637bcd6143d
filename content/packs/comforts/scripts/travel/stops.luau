--!strict
-- Where the coach can set a player down in each area.

export type Stop = { name: string, pack: string, low: number, high: number, fare: number, room: Thing }

local function pack_of(room: Thing): string
    return room:id():match("^[^:]+") or ""
end

local function is_open(room: Thing, way: string): boolean
    local door = room:door(way)
    return room:is_plain_exit(way) and not (door and door.state == "locked")
end

-- The coach goes only where anyone could walk, so it passes no guard, lock, secret or condition.
local function nearest_rooms(player: Thing): { [string]: Thing }
    local found: { [string]: Thing } = {}
    local queue, seen = { player:room() }, { [player:room():id()] = true }
    local place = 1
    while queue[place] do
        local room = queue[place]
        local pack = pack_of(room)
        local best = found[pack]
        local is_better = not best or (room:has_tag("place_of_power") and not best:has_tag("place_of_power"))
        if is_better and room:allows_teleport() and (not best or room:is_lit()) then
            found[pack] = room
        end
        for _, way in room:exits() do
            local beyond = room:beyond(way)
            if beyond and not seen[beyond:id()] and is_open(room, way) then
                seen[beyond:id()] = true
                table.insert(queue, beyond)
            end
        end
        place += 1
    end
    return found
end

return function(player: Thing): { Stop }
    local rooms = nearest_rooms(player)
    local stops: { Stop } = {}
    for _, area in game.areas() do
        local room = rooms[area.pack]
        if room and not table.find(tables.travel.left_out :: any, area.pack) then
            local fare = tables.travel.fare_base + area.low * area.low // tables.travel.fare_divisor
            table.insert(stops, {
                name = area.title,
                pack = area.pack,
                low = area.low,
                high = area.high,
                fare = fare,
                room = room,
            })
        end
    end
    table.sort(stops, function(one: Stop, other: Stop)
        return if one.low == other.low then one.pack < other.pack else one.low < other.low
    end)
    return stops
end
