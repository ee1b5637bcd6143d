--!strict
-- What a player has been told since their last choice. A link is often dead before the server knows it,
-- so all of this is told again on their return. It is kept off the sheet, to outlast the hero's death.

local MOST_LINES = 8

local recap = {}

local function kept(player: Thing): { lines: { string }, is_cut: boolean? }
    return player:data("recap", { lines = {} })
end

function recap.add(player: Thing, text: string)
    local record = kept(player)
    table.insert(record.lines, text)
    if #record.lines > MOST_LINES then
        table.remove(record.lines, 1)
        record.is_cut = true
    end
end

function recap.is_empty(player: Thing): boolean
    return #kept(player).lines == 0
end

function recap.clear(player: Thing)
    local record = kept(player)
    record.lines, record.is_cut = {}, nil
end

function recap.tell(player: Thing)
    local record = kept(player)
    if #record.lines > 0 then
        local heading = if record.is_cut then "The end of what happened" else "What happened"
        player:tell(`{heading} after your last choice:\n  {table.concat(record.lines, "\n  ")}`)
    end
end

return recap
