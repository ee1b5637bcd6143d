--!strict
-- Rolling a new hero.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local land = require("scripts/land")
local views = require("scripts/views")
local words = require("scripts/words")

local START = tables.hero.start

return function(player: Thing, id: string)
    local sheet = player:new_sheet()
    sheet.type = id
    local kind = hero.type(sheet)
    for _, figure in { "strength", "quickness", "manna", "max_energy", "brains", "magic", "experience" } do
        sheet[figure] = dice.roll(kind[figure][1], kind[figure][2] - kind[figure][1] + 1)
    end
    sheet.x, sheet.y = dice.roll_of(START.roll), dice.roll_of(START.roll)
    sheet.gold, sheet.counted = dice.roll_of(START.gold) + dice.roll_of(START.more_gold), game.now()
    hero.refresh(sheet)
    local danger = if land.ring(sheet) > 1 then ", where monsters are twice the size" else ""
    local start = `It starts at {words.spot(sheet.x, sheet.y)}, in ring {land.ring(sheet)}{danger}.`
    local where = if id == "experimento" then " To start on a spot of your own, type 'keep X Y'." else ""
    hero.ask(player, sheet, {
        menu = "rolled",
        text = `A new {kind.name}:\n{views.figures(sheet)}\n{start}\nWill you keep this one?{where}`,
    })
end
