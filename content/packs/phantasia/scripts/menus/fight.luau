--!strict

local choices = table.clone(require("scripts/fight/actions"))
choices.press = require("scripts/routines").press
for name, spell in require("scripts/fight/spells") do
    choices[name] = spell
end

require("scripts/play").serve(on, "fight", choices, { "melee", "skirmish", "evade", "nick", "luckout" })
