--!strict
-- What each tile is, and the eight ways across them.

local tiles = {
    -- Beside those of the generators: stairs, a fountain, a throne, a pool, secret doors in a level wall and an
    -- upright one, and a secret corridor.
    WALKED = ".#+<>{\\",
    FLOWN = ".#+<>{\\}",
    CLEAR = ".#<>{\\}",
    WALLS = "-|SZ",
    -- Rock that has been seen is remembered as `~`, which tells it from the unexplored.
    GUISES = "S-Z|C~ ~",
    SECRETS = { S = "+", Z = "+", C = "#" } :: { [string]: string },
    -- All but the edge of the map, which cannot be dug.
    INSIDE = { x = 1, y = 1, width = tables.dungeon.width - 2, height = tables.dungeon.height - 2 },
}

tiles.WAYS = {
    { name = "north", short = "north", key = "k", arrow = "up", x = 0, y = -1 },
    { name = "east", short = "east", key = "l", arrow = "right", x = 1, y = 0 },
    { name = "south", short = "south", key = "j", arrow = "down", x = 0, y = 1 },
    { name = "west", short = "west", key = "h", arrow = "left", x = -1, y = 0 },
    { name = "northeast", short = "ne", key = "u", arrow = "", x = 1, y = -1 },
    { name = "southeast", short = "se", key = "n", arrow = "", x = 1, y = 1 },
    { name = "southwest", short = "sw", key = "b", arrow = "", x = -1, y = 1 },
    { name = "northwest", short = "nw", key = "y", arrow = "", x = -1, y = -1 },
}

function tiles.is(tile: string, among: string): boolean
    return among:find(tile, 1, true) ~= nil
end

function tiles.distance(one: Spot, other: Spot): number
    return math.max(math.abs(one.x - other.x), math.abs(one.y - other.y))
end

-- The nearest of the eight ways from one spot to another, or nothing if they are the same.
function tiles.way_towards(from: Spot, to: Spot): any
    local far = tiles.distance(from, to)
    for _, way in tiles.WAYS do
        if
            far > 0
            and way.x == math.round((to.x - from.x) / far)
            and way.y == math.round((to.y - from.y) / far)
        then
            return way
        end
    end
    return nil
end

function tiles.contains(area: Area, spot: Spot): boolean
    return spot.x >= area.x
        and spot.x < area.x + area.width
        and spot.y >= area.y
        and spot.y < area.y + area.height
end

function tiles.around(spot: Spot, reach: number): Area
    return { x = spot.x - reach, y = spot.y - reach, width = 2 * reach + 1, height = 2 * reach + 1 }
end

-- Nothing goes through a door on a slant.
function tiles.is_squeeze(grid: Grid, from: Spot, x: number, y: number): boolean
    return from.x ~= x and from.y ~= y and (grid:get(from.x, from.y) == "+" or grid:get(x, y) == "+")
end

return tiles
