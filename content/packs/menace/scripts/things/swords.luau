--!strict
-- The swords that have names.

local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local pack = require("scripts/pack")
local run = require("scripts/run")

-- `figure` is "to_hit" or "damage". Nothing for any other weapon, whatever it has been named.
local function gift(weapon: any, figure: string): number?
    for _, sword in tables.named_swords :: { any } do
        if weapon and weapon.name == sword.name and weapon.kind == sword.kind then
            return dice.roll(sword[figure])
        end
    end
    return nil
end

hooks.add("to_hit", function(weapon: any)
    return gift(weapon, "to_hit")
end)

hooks.add("damage_bonus", function(bonus: number, _, weapon: any): number
    return bonus + (gift(weapon, "damage") or 0)
end)

hooks.add("born", function()
    if run.hero.role == "samurai" then
        pack.of_kind("katana").name = "Snickersnee"
    end
end)

return true
