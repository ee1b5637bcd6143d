--!strict
-- Scores, this week's slate and titles.

local week = require("scripts/week")

export type Line = { name: string, watches: number, company: string }

local records = {}

-- It is wiped when it is first needed in a new week.
function records.slate(): { Line }
    local slate = game.data("slate", { week = 0, lines = {} })
    if slate.week ~= week.number() then
        slate.week = week.number()
        slate.lines = {}
    end
    return slate.lines
end

function records.rubOut(name: string)
    local lines = records.slate()
    for place = #lines, 1, -1 do
        if lines[place].name:lower() == name:lower() then
            table.remove(lines, place)
        end
    end
end

local function chalkUp(new: Line)
    local lines = records.slate()
    for _, line in lines do
        if line.name == new.name and line.watches >= new.watches then
            return
        end
    end
    records.rubOut(new.name)
    local place = 1
    while lines[place] and lines[place].watches >= new.watches do
        place += 1
    end
    table.insert(lines, place, new)
    if #lines > tables.night.slate_lines then
        table.remove(lines)
    end
end

function records.note(player: Thing, watches: number, watchers: number, weekBegun: number)
    local company = if watchers == 1 then "alone" else `in a party of {watchers}`
    game.record_score(if watchers == 1 then "alone" else "together", player:name(), watches, company)
    if weekBegun == week.number() then
        chalkUp({ name = player:name(), watches = watches, company = company })
    end
    for _, rank in tables.night.titles do
        if watches >= rank.watches and player:grant_title(rank.title) then
            player:act(
                "You have earned the title '{title}'. See `title`.",
                { to = "self", style = "good", values = { title = rank.title } }
            )
        end
    end
end

return records
