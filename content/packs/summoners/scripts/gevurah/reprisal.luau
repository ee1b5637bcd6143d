--!strict

local kit = require("scripts/kit")

on.cast(function(cast)
    local arbiter = cast.caster
    local damage = kit.power(arbiter, kit.scale(arbiter, "reprisal_lore", tune.percent))
    arbiter:give_effect("repaying", { seconds = tune.seconds, power = damage })
    arbiter:engage(cast.target)
    for _, enemy in arbiter:enemies() do
        -- A player chooses their own opponent, and a monster that is not yet fighting is left alone.
        local opponent = enemy:is_alive() and enemy:kind() == "monster" and enemy:foes()[1]
        if opponent and opponent ~= arbiter and arbiter:is_alive() then
            enemy:attack(arbiter)
        end
    end
end)
