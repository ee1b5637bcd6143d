--!strict
-- The swords that have names.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local pack = require("scripts/pack")
local run = require("scripts/run")

local swords = {}

-- `figure` is "to_hit" or "damage". Nothing for any other weapon, whatever it has been named.
function swords.bonus(weapon: any, figure: string): number?
    for _, sword in tables.named_swords :: { any } do
        if weapon and weapon.name == sword.name and weapon.kind == sword.kind then
            return dice.roll(sword[figure])
        end
    end
    return nil
end

hooks.add("to_hit", function(_, weapon: any)
    return swords.bonus(weapon, "to_hit")
end)

hooks.add("extra_damage", function(_, weapon: any)
    return swords.bonus(weapon, "damage")
end)

hooks.add("born", function()
    if run.hero.role == "samurai" then
        pack.of_kind("katana").name = "Snickersnee"
    end
end)

return swords
