--!strict
-- The plane: distances, rings, regions, and the ways of being moved about on it.

local dice = require("scripts/dice")

local LAND = tables.land
local land = {}

function land.distance(x: number, y: number): number
    return math.sqrt(x * x + y * y)
end

function land.ring(sheet: Sheet): number
    return land.distance(sheet.x, sheet.y) // LAND.ring + 1
end

function land.is_beyond(x: number, y: number): boolean
    return math.max(math.abs(x), math.abs(y)) > LAND.no_return
end

function land.is_throne(sheet: Sheet): boolean
    return sheet.x == 0 and sheet.y == 0 and sheet.rank == "king"
end

-- A name and a description.
function land.region(sheet: Sheet): (string, string)
    if sheet.rank == "valar" then
        return "Valhala", "The whole plain lies below you like a table laid for a game."
    elseif sheet.chamber > 0 then
        return "The wormholes",
            "Four smooth passages lead forward, back, left and right. Any step can be undone."
    elseif land.is_throne(sheet) then
        return "The Lord's Chamber",
            "Every line on the plain is measured from this chair. Type 'decree' to rule."
    elseif land.is_beyond(sheet.x, sheet.y) then
        return "The Point of No Return",
            "No road leads back from here. Only a transporter or the valar can fetch you."
    end
    local ring, quarter = land.ring(sheet), (if sheet.x > 0 then 2 else 1) + (if sheet.y < 0 then 0 else 2)
    local found = tables.regions[#tables.regions]
    for _, region in tables.regions do
        if ring <= region.last then
            found = region
            break
        end
    end
    return found.names[quarter] or found.names[1], found.text
end

-- The number of the trading post on this very spot.
function land.post(sheet: Sheet): number?
    local number = math.sqrt(math.abs(sheet.x) / tables.post.spacing)
    local is_post = math.abs(sheet.x) == math.abs(sheet.y) and number % 1 == 0
    return if is_post and number >= 1 and number <= tables.post.count then number else nil
end

function land.nearest_post(sheet: Sheet): (number, number)
    local along, spacing = (math.abs(sheet.x) + math.abs(sheet.y)) / 2, tables.post.spacing
    local inner = math.clamp(math.floor(math.sqrt(along / spacing)), 1, tables.post.count - 1)
    local near, far = inner ^ 2 * spacing, (inner + 1) ^ 2 * spacing
    local reach = if along - near <= far - along then near else far
    return if sheet.x < 0 then -reach else reach, if sheet.y < 0 then -reach else reach
end

function land.mouth(chamber: number): number
    return LAND.wormholes.spacing * chamber * (-1) ^ chamber
end

-- The chamber that opens on this very spot.
function land.wormhole(sheet: Sheet): number?
    local chamber = math.abs(sheet.x) // LAND.wormholes.spacing
    local opens = sheet.y == 0 and chamber >= 1 and chamber <= LAND.wormholes.mouths
    return if opens and land.mouth(chamber) == sheet.x then chamber else nil
end

function land.stride(sheet: Sheet): number
    return math.floor(LAND.step.base + LAND.step.per_level * sheet.level)
end

-- Notes a step that `scripts/play` has yet to take.
function land.owe(sheet: Sheet, step: string)
    sheet.due = sheet.due or {}
    sheet.due[step] = true
end

-- Goes anywhere, even back from the Point of No Return.
function land.set_down(sheet: Sheet, x: number, y: number)
    if sheet.rank ~= "valar" then
        sheet.x = math.clamp(math.round(x), -LAND.edge, LAND.edge) + 0
        sheet.y = math.clamp(math.round(y), -LAND.edge, LAND.edge) + 0
        sheet.chamber, sheet.outwitted, sheet.unfinished = 0, "", nil
        land.owe(sheet, "landing")
    end
end

function land.may_reach(sheet: Sheet, x: number, y: number): boolean
    return land.is_beyond(x, y) or not land.is_beyond(sheet.x, sheet.y)
end

function land.shift(sheet: Sheet, east: number, north: number)
    if land.may_reach(sheet, sheet.x + east, sheet.y + north) then
        land.set_down(sheet, sheet.x + east, sheet.y + north)
    end
end

-- Shifts by a roll on each axis.
function land.scatter(sheet: Sheet, roll: { number }, times: number)
    land.shift(sheet, times * dice.roll_of(roll), times * dice.roll_of(roll))
end

function land.throw(sheet: Sheet)
    local ring = land.ring(sheet)
    local function outward(from: number): number
        return (if from < 0 then -1 else 1) * dice.roll(LAND.thrown[1] * ring, LAND.thrown[2] * ring)
    end
    land.shift(sheet, outward(sheet.x), outward(sheet.y))
end

return land
