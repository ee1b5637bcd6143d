--!strict

local kit = require("scripts/kit")

local function nearest_corpse(engine: Thing): Thing?
    for _, room in engine:room():within(math.floor(kit.scale(engine, tune.upgrade, tune.rooms))) do
        local corpse = room:corpses()[1]
        if corpse and not room:is_safe() then
            return corpse
        end
    end
    return nil
end

on.prepare(function(cast)
    local engine, summoner = cast.caster, kit.master(cast.caster)
    if cast.unbidden and not engine:opponent() then
        return "It keeps the fallen for the next fight."
    elseif #summoner:followers(tune.monster) >= math.floor(kit.scale(engine, tune.upgrade, tune.count)) then
        return "You have all the cairns that your cairn lore allows."
    elseif not nearest_corpse(engine) then
        return "There is no corpse near enough to the engine."
    end
    return kit.why_not_summon(summoner, tune.monster)
end)

on.cast(function(cast)
    local corpse = nearest_corpse(cast.caster)
    if corpse then
        local room = corpse:room()
        kit.use_up(corpse)
        kit.add(kit.master(cast.caster), tune, { room = room, count = 1 })
    end
end)
