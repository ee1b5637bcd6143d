-- Stands in for the functions of Mudlet that the package calls, and notes what they were asked to show.
local notes, handlers, rooms, areas = {}, {}, {}, {}

local function note(...)
    table.insert(notes, table.concat({ ... }, " "))
end

local function nothing() end

local widget = { show = nothing, hide = nothing, setColor = nothing }
function widget:new()
    return widget
end
function widget:echo(text)
    note("chat", text)
end
function widget:setValue(points, most, label)
    assert(points >= 0 and points <= most)
    note("gauge", label)
end

Geyser = { Container = widget, MiniConsole = widget, Mapper = widget, Gauge = widget }
setBorderRight, sendGMCP, setExitStub = nothing, nothing, nothing

function getMainWindowSize()
    return 1000, 800
end
function registerNamedEventHandler(_, _, event, handler)
    handlers[event] = handler
end
function createRoomID()
    return #rooms + 1
end
function addRoom(id)
    rooms[id] = {}
end
function getAreaTable()
    return areas
end
function addAreaName(name)
    areas[name] = 1
    return 1
end
function setRoomIDbyHash(id, hash)
    rooms[id].hash = hash
end
function getRoomIDbyHash(hash)
    for id, room in ipairs(rooms) do
        if room.hash == hash then
            return id
        end
    end
    return -1
end
function setRoomArea(id, area)
    rooms[id].area = area
end
function getRoomArea(id)
    return rooms[id].area
end
function setRoomCoordinates(id, ...)
    rooms[id].at = { ... }
end
function getRoomCoordinates(id)
    return unpack(rooms[id].at)
end
function getRoomsByPosition()
    return {}
end
function setRoomName(id, name)
    note(name, "at", table.concat(rooms[id].at, ","))
end
function setExit(from, to, way)
    note(from, way, to)
end
function centerview(id)
    note("view", id)
end

gmcp = { Char = {}, Room = {}, Comm = { Channel = {} } }

function receive(name, body)
    local holder, words = gmcp, string.split(name, ".")
    for place = 1, #words - 1 do
        holder = holder[words[place]]
    end
    holder[words[#words]] = body
    handlers["gmcp." .. name]()
end

function shown()
    return table.concat(notes, "\n")
end
