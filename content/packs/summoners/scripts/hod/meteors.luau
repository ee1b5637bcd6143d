--!strict

local kit = require("scripts/kit")

-- Enemies on the ground. With `all`, also any monster that serves nobody and is in nobody else's fight.
local function victims(engine: Thing, all: boolean): { Thing }
    local found = {}
    for _, room in engine:room():within(math.floor(kit.scale(engine, "meteor_lore", tune.rooms))) do
        local enemies = engine:enemies(room)
        for _, living in room:livings() do
            local is_bystander = living:kind() == "monster" and not living:owner() and #living:foes() == 0
            local is_meant = table.find(enemies, living) or (all and is_bystander and engine:may_harm(living))
            if is_meant and not living:is_flying() then
                table.insert(found, living)
            end
        end
    end
    return found
end

-- Whatever is hit comes for the engine. One that could not come takes cover, as it would from a shot.
local function is_exposed(engine: Thing, victim: Thing): boolean
    return victim:room() == engine:room()
        or #victim:foes() > 0
        or victim == engine:opponent()
        or (victim:kind() == "monster" and engine:lure(victim))
end

local function fall(engine: Thing, all: boolean, deed: string?)
    local damage = kit.power(engine, kit.scale(engine, "meteor_lore", tune.percent))
    for _, victim in victims(engine, all) do
        if engine:is_alive() and victim:is_alive() and is_exposed(engine, victim) then
            if deed then
                engine:tally(deed)
            end
            victim:harm(damage, { by = engine, resist = "magic" })
        end
    end
    if engine:is_alive() then
        engine:after(kit.scale(engine, "meteor_lore", tune.interval), "fall", all)
    end
end

on.prepare(function(cast)
    local all = cast.text:lower() == "all"
    if cast.text ~= "" and not all then
        return "Meteors are not aimed. Type 'order meteors' for your enemies, or 'order meteors all' for every monster."
    elseif #victims(cast.caster, all) > 0 then
        return nil
    end
    return "No enemy is on the ground near enough."
        .. (if all then "" else " To pick a fight with every monster around, 'order meteors all'.")
end)

on.cast(function(cast)
    cast.caster:give_effect("meteor_shower", { seconds = tune.seconds })
    fall(cast.caster, cast.text ~= "")
end)

on.timer("fall", function(event)
    local engine = event.self
    if engine:has_effect("meteor_shower") and kit.master(engine):is_linked() then
        fall(engine, event.data == true, "bring|brings down more meteors")
    end
end)
