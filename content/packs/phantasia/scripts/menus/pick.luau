--!strict

local foes = require("scripts/fight/foes")

local function pick(player: Thing, sheet: Sheet, text: string)
    local row = foes.find(text)
    if row then
        sheet.question = nil
        foes.meet(player, sheet, row)
    else
        player:tell("There is no such monster. Type 'monsters' for the list.")
    end
end

require("scripts/play").serve(on, "pick", { pick = pick })
