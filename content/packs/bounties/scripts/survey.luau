--!strict
-- The part of the world that a bounty may name.

export type Ground = { title: string, low: number, high: number, foes: { Resident }, folk: { Resident } }
export type Survey = { grounds: { Ground }, steps: { [string]: number } }

local function is_open(room: Thing, way: string): boolean
    local door = room:door(way)
    return room:is_plain_exit(way) and not (door and door.state == "locked")
end

local function steps_from_office(): { [string]: number }
    local office = game.room("nuisances")
    local queue, steps = { office }, { [office:id()] = 0 }
    local place = 1
    while queue[place] do
        local room = queue[place]
        for _, way in room:exits() do
            local beyond = room:beyond(way)
            if beyond and not steps[beyond:id()] and is_open(room, way) then
                steps[beyond:id()] = steps[room:id()] + 1
                table.insert(queue, beyond)
            end
        end
        place += 1
    end
    return steps
end

local function is_left_out(pack: string): boolean
    return table.find(tables.terms.left_out :: any, pack) ~= nil
end

return function(level: number): Survey
    local steps = steps_from_office()
    local grounds: { Ground } = {}
    for _, area in game.areas() do
        if area.low > level or is_left_out(area.pack) then
            continue
        end
        local title = area.title:gsub("^The ", "the ")
        local ground: Ground = { title = title, low = area.low, high = area.high, foes = {}, folk = {} }
        for _, resident in game.residents(area.pack) do
            local room = steps[resident.room] and game.room(resident.room)
            if not room or resident.hidden then
                continue
            elseif resident.peaceful then
                table.insert(ground.folk, resident)
            elseif not room:is_safe() then
                table.insert(ground.foes, resident)
            end
        end
        table.insert(grounds, ground)
    end
    return { grounds = grounds, steps = steps }
end
