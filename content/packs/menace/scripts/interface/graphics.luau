--!strict
-- How scenery is drawn, by the option `graphics`.

local run = require("scripts/run")

-- The scenery that has a tile to itself. The rest shares one, and so is drawn with marks.
local TILES: { [string]: string } = {
    rock = "~",
    upright = "|",
    level = "-",
    floor = ".",
    corridor = "#",
    up = "<",
    down = ">",
    trap = "^",
    fountain = "{",
    pool = "}",
    throne = "\\",
}
local PLACES: { [string]: number } = {}
for place, row in tables.scenery do
    PLACES[row.name] = place
end

local graphics = {}

function graphics.glyph(name: string): string
    return run.hero.options.graphics:sub(PLACES[name], PLACES[name])
end

function graphics.guises(): string
    local guises = ""
    for name, tile in TILES do
        guises ..= tile .. graphics.glyph(name)
    end
    return guises
end

function graphics.marks(): { Mark }
    local level, marks = run.level, {} :: { Mark }
    local function mark(x: number, y: number, remembered: string, name: string, style: string?)
        if level.grid:recall(x, y) == remembered then
            table.insert(marks, { x = x, y = y, glyph = graphics.glyph(name), style = style })
        end
    end
    if run.hero.options.graphics:sub(PLACES.level, PLACES.door) ~= "-----+" then
        for _, room in level.rooms do
            mark(room.x - 1, room.y - 1, "-", "top left")
            mark(room.x + room.width, room.y - 1, "-", "top right")
            mark(room.x - 1, room.y + room.height, "-", "bottom left")
            mark(room.x + room.width, room.y + room.height, "-", "bottom right")
        end
        for _, door in level.grid:find("+") do
            mark(door.x, door.y, "+", "door", "yellow")
        end
    end
    for _, trap in level.traps do
        if trap.kind == "web" then
            mark(trap.x, trap.y, "^", "web", "magenta")
        end
    end
    return marks
end

return graphics
