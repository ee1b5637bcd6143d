--!strict

local kit = require("scripts/kit")

on.cast(function(cast)
    local damage, chain =
        kit.power(cast.caster, kit.scale(cast.caster, "rime_lore", tune.percent)), { cast.target }
    for _, enemy in cast.caster:enemies() do
        if enemy ~= cast.target and #chain <= tune.jumps then
            table.insert(chain, enemy)
        end
    end
    for place, victim in chain do
        victim:harm(
            math.ceil(damage / 2 ^ (place - 1)),
            { by = cast.caster, resist = "magic", element = "frost" }
        )
    end
end)
