--!strict
-- A player's options. They are kept on the sheet, and a run has a copy.

local USUAL = {
    pickup = true,
    confirm = true,
    sort = true,
    fixinv = true,
    tombstone = true,
    standout = true,
    news = true,
    time = false,
    restonspace = false,
    female = false,
    mirrorkeys = false,
    packorder = '")[%?+/=!(*0',
}

local options = {}

function options.of(player: Thing): { [string]: any }
    local chosen, all = (player:sheet() or player:new_sheet()).options or {}, table.clone(USUAL) :: any
    for name, value in chosen do
        all[name] = value
    end
    return all
end

return options
