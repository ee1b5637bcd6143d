--!strict
-- The meter's place in the prompt, the roster and `stats`.

local hooks = require("base:library/hooks")
local meter = require("scripts/omega/meter")

local readings = {}

function readings.line(fighter: any): string
    return `Omega meter: {math.floor(fighter.omega or meter.saved(fighter.hero))}/{tables.omega.full}.`
end

hooks.add("meters", function(text: string, fighter: any): string?
    return if (fighter.omega or 0) >= 1 then `{text}OP {math.floor(fighter.omega)} ` else nil
end)

hooks.add("condition", function(notes: { string }, fighter: any)
    if meter.is_full(fighter) then
        table.insert(notes, "Omega")
    end
end)

hooks.add("stats_lines", function(lines: { string }, fighter: any)
    table.insert(lines, readings.line(fighter))
end)

return readings
