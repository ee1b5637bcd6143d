-- Gauges, a chat window and the map for Mudlet, all from GMCP. The game's text is only ever shown as text.

local SIDE_PERCENT = 30
local GAUGE_HEIGHT = 24
local COLOURS = { { 170, 50, 50 }, { 50, 90, 180 }, { 60, 140, 80 }, { 170, 130, 40 } }
local STEPS = {
    n = { 0, 1, 0 },
    ne = { 1, 1, 0 },
    e = { 1, 0, 0 },
    se = { 1, -1, 0 },
    s = { 0, -1, 0 },
    sw = { -1, -1, 0 },
    w = { -1, 0, 0 },
    nw = { -1, 1, 0 },
    u = { 0, 0, 1 },
    d = { 0, 0, -1 },
}

-- This tells Mudlet that the map is looked after.
mudlet = mudlet or {}
mudlet.mapper_script = true

local side = Geyser.Container:new({
    name = "magesoul.side",
    x = (100 - SIDE_PERCENT) .. "%",
    y = 0,
    width = SIDE_PERCENT .. "%",
    height = "100%",
})
local bars =
    Geyser.Container:new({ name = "magesoul.bars", x = 0, y = "45%", width = "100%", height = "15%" }, side)
local chat = Geyser.MiniConsole:new({
    name = "magesoul.chat",
    x = 0,
    y = "60%",
    width = "100%",
    height = "40%",
    autoWrap = true,
    color = "black",
}, side)
Geyser.Mapper:new({ name = "magesoul.map", x = 0, y = 0, width = "100%", height = "45%" }, side)

local function makeRoom()
    setBorderRight(math.floor(getMainWindowSize() * SIDE_PERCENT / 100))
end

local gauges = {}

local function showGauge(place, name, points, most)
    if not gauges[place] then
        local top = (place - 1) * (GAUGE_HEIGHT + 2)
        gauges[place] = Geyser.Gauge:new(
            { name = "magesoul.gauge" .. place, x = 0, y = top, width = "100%", height = GAUGE_HEIGHT },
            bars
        )
        gauges[place]:setColor(unpack(COLOURS[(place - 1) % #COLOURS + 1]))
    end
    -- A gauge's label is HTML.
    local label = string.format("%s %d/%d", (name:gsub("[<>&]", "")), points, most)
    gauges[place]:setValue(math.max(0, math.min(points, most)), math.max(most, 1), label)
    gauges[place]:show()
end

local function showVitals()
    local vitals = gmcp.Char.Vitals
    for _, gauge in ipairs(gauges) do
        gauge:hide()
    end
    for place, gauge in ipairs(vitals.gauges) do
        showGauge(place, gauge.name, vitals[gauge.key], vitals["max" .. gauge.key])
    end
    if vitals.maxxp then
        showGauge(#vitals.gauges + 1, "XP", vitals.xp, vitals.maxxp)
    end
end

local function showChat()
    chat:echo(gmcp.Comm.Channel.Text.text .. "\n")
end

local function known(number)
    local id = getRoomIDbyHash(tostring(number))
    return id and id > 0 and id or nil
end

-- Where the player last was: its id on the map, and its exits.
local last = nil

local function wayBetween(exits, number)
    for way, to in pairs(exits or {}) do
        if to == number then
            return way
        end
    end
    return nil
end

local function addToMap(room)
    local id = createRoomID()
    local area = getAreaTable()[room.area] or addAreaName(room.area)
    local x, y, z = 0, 0, 0
    local step = { 2, 0, 0 }
    if last and getRoomArea(last.id) == area then
        step = STEPS[wayBetween(last.exits, room.num)] or step
        x, y, z = getRoomCoordinates(last.id)
        x, y, z = x + step[1], y + step[2], z + step[3]
    end
    while next(getRoomsByPosition(area, x, y, z)) do
        x, y, z = x + step[1], y + step[2], z + step[3]
    end
    addRoom(id)
    setRoomIDbyHash(id, tostring(room.num))
    setRoomArea(id, area)
    setRoomCoordinates(id, x, y, z)
    return id
end

local function join(from, way, to)
    if STEPS[way] then
        setExit(from, to, way)
    elseif way then
        addSpecialExit(from, to, way)
    end
end

local function showRoom()
    local room = gmcp.Room.Info
    local id = known(room.num) or addToMap(room)
    setRoomName(id, room.name)
    for way, number in pairs(room.exits or {}) do
        if known(number) then
            join(id, way, known(number))
        elseif STEPS[way] then
            setExitStub(id, way, true)
        end
    end
    if last then
        join(last.id, wayBetween(last.exits, room.num), id)
    end
    last = { id = id, exits = room.exits }
    centerview(id)
end

-- Mudlet calls this when a room on the map is chosen.
function doSpeedWalk()
    for _, way in ipairs(speedWalkDir) do
        send(way, false)
    end
end

local function subscribe()
    sendGMCP('Core.Supports.Add ["Char 1", "Room 1", "Comm 1"]')
end

local function remove(_, package)
    if package == "Magesoul" then
        side:hide()
        setBorderRight(0)
        deleteAllNamedEventHandlers("magesoul")
    end
end

for event, handler in pairs({
    ["gmcp.Char.Vitals"] = showVitals,
    ["gmcp.Comm.Channel.Text"] = showChat,
    ["gmcp.Room.Info"] = showRoom,
    sysProtocolEnabled = subscribe,
    sysWindowResizeEvent = makeRoom,
    sysUninstallPackage = remove,
}) do
    registerNamedEventHandler("magesoul", event, event, handler)
end

side:show()
makeRoom()
subscribe()
