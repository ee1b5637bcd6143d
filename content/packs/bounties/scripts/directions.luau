--!strict
-- Says where to go for a goal. For a kill, that is the nearest one that is alive.

local bills = require("scripts/bills")

local ALL_DEAD = "All that you could get at are dead for now, and will be back in a few minutes."
local NO_WAY = "There is no plain way from here. Ask again from the road."

-- A way reads as "2 north, east".
local function length(way: string): number
    local steps = 0
    for leg in way:gmatch("[^,]+") do
        steps += tonumber(leg:match("%d+") or "") or 1
    end
    return steps
end

local function holds(room: Thing, monster: string): boolean
    for _, living in room:livings() do
        if living:definition() == monster and living:is_alive() and not living:owner() then
            return true
        end
    end
    return false
end

local function area_round(home: Thing): { Thing }
    local pack = bills.pack_of(home:id())
    local rooms, seen = { home }, { [home:id()] = true }
    local place = 1
    while rooms[place] do
        for _, way in rooms[place]:exits() do
            local beyond = rooms[place]:beyond(way)
            if beyond and not seen[beyond:id()] and bills.pack_of(beyond:id()) == pack then
                seen[beyond:id()] = true
                table.insert(rooms, beyond)
            end
        end
        place += 1
    end
    return rooms
end

local function nearest_alive(player: Thing, monster: string, home: Thing): Thing?
    if holds(player:room(), monster) then
        return player:room()
    end
    local nearest: Thing? = nil
    local least = math.huge
    for _, room in area_round(home) do
        local way = if holds(room, monster) then player:way_to(room) else nil
        if way and length(way) < least then
            nearest, least = room, length(way)
        end
    end
    return nearest
end

local function lead(player: Thing, goal: bills.Goal, room: Thing?): string
    if room == player:room() then
        return "This is the place."
    end
    local way = room and player:way_to(room)
    if not room or not way then
        return NO_WAY
    end
    return if goal.deed == "visit" then `The way: {way}.` else `The way to "{room:name()}": {way}.`
end

return function(player: Thing, goal: bills.Goal): string
    local home = game.room(goal.room)
    if goal.deed ~= "kill" or not goal.monster or not home then
        return lead(player, goal, home)
    end
    local room = nearest_alive(player, goal.monster, home)
    if room then
        return lead(player, goal, room)
    elseif home == player:room() then
        return ALL_DEAD
    end
    local way_home = lead(player, goal, home)
    return if way_home == NO_WAY then NO_WAY else `{ALL_DEAD} {way_home}`
end
