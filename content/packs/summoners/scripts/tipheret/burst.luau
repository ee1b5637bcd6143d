--!strict

local kit = require("scripts/kit")

-- Beyond its own room it spares those who are not fighting, as they may have no way to answer.
local function victims(mist: Thing): { Thing }
    local found = {}
    for _, room in mist:room():within(math.floor(kit.scale(mist, "mist_lore", tune.rooms))) do
        for _, enemy in mist:enemies(room) do
            if room == mist:room() or #enemy:foes() > 0 then
                table.insert(found, enemy)
            end
        end
    end
    return found
end

on.prepare(function(cast)
    local mist = cast.caster
    if #mist:room():corpses() == 0 then
        return "There is no corpse here."
    end
    return if kit.master(mist):is_linked() and #victims(mist) > 0 then nil else "No enemy is near enough."
end)

on.cast(function(cast)
    local mist = cast.caster
    kit.use_up(mist:room():corpses()[1])
    for _, victim in victims(mist) do
        victim:harm(kit.power(mist, tune.percent), { by = mist, resist = "magic", element = "fire" })
    end
end)
