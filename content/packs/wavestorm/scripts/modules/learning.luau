--!strict
-- Learning modules: by Ability Points from weapons and shields, and at every tenth material level.

local hooks = require("base:library/hooks")
local rack = require("scripts/modules/rack")
local results = require("scripts/battle/results")

local EARNED: { [string]: number } = tables.module_rules.earned :: any

-- A module that is on both weapon and shield is offered by only one of them, so it is never earned twice.
local function earn(fighter: any, source: string)
    local hero = fighter.hero
    local offered: { [string]: string } = if hero and not fighter.gone then rack.offered(hero) else {}
    for id, on_what in offered do
        local module = rack.by_id[id]
        if on_what == source and rack.suits(hero, module) and not rack.has_learnt(hero, module) then
            rack.set_points(
                hero,
                module,
                rack.points(hero, module) + rack.scaled(fighter, "ability", EARNED[source])
            )
            if rack.has_learnt(hero, module) then
                results.tell(fighter.thing, `You have learnt {module.name}, and can use it with any gear.`)
            end
        end
    end
end

hooks.add("swung", function(fighter: any)
    earn(fighter, "weapon")
end)

hooks.add("struck", function(_: any, victim: any)
    earn(victim, "shield")
end)

hooks.add("levelled", function(hero: any, player: Thing)
    for _, gift in tables.module_gifts do
        if gift.level == hero.level and rack.suits(hero, gift) then
            results.tell(
                player,
                `Your class gives you the module {rack.by_id[gift.module].name}. See 'modules'.`
            )
        end
    end
end)

return true
