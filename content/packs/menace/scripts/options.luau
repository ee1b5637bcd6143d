--!strict
-- A player's options. The sheet keeps those that they have set, and a run has a copy of all.

local options = {}

function options.of(player: Thing): { [string]: any }
    local sheet, all = player:sheet(), {} :: { [string]: any }
    for _, switch in tables.switches do
        all[switch.name] = switch.usual
    end
    for _, setting in tables.settings do
        all[setting.name] = setting.usual
    end
    local chosen: { [string]: any } = sheet and sheet.options or {}
    for name, value in chosen do
        all[name] = value
    end
    return all
end

-- Text that a player gives is kept only up to a length.
function options.cut(text: string, longest: number?): string
    local cut = utf8.offset(text, (longest or tables.interface.longest_text) + 1)
    return if cut then text:sub(1, cut - 1) else text
end

return options
