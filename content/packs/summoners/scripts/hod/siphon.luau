--!strict
-- The engine stops shooting while it draws, and a stun breaks the draw. The giver of `siphoning` is the victim.

local kit = require("scripts/kit")

on.prepare(function(cast)
    local engine, victim = cast.caster, cast.target
    local cooling = math.ceil(kit.master(engine):get("siphon_ready", 0) - game.now())
    if cooling > 0 then
        return `The siphon must cool for another {cooling} second{if cooling == 1 then "" else "s"}.`
    elseif victim:has_tag("mechanical") then
        return "A machine has no life to draw."
    elseif kit.is_hero(victim) then
        return "A player, or one with a name of their own, holds on to life too tightly."
    elseif victim:level() > engine:level() + tune.levels_above then
        return `The siphon cannot hold anything above level {engine:level() + tune.levels_above}.`
    end
    return nil
end)

on.cast(function(cast)
    local engine, victim = cast.caster, cast.target
    local seconds = kit.scale(engine, "siphon_lore", tune.seconds)
    kit.master(engine):set("siphon_ready", game.now() + kit.scale(engine, "siphon_lore", tune.cools))
    engine:give_effect("channelling")
    engine:give_effect("siphoning", { by = victim })
    engine:after(seconds, "drawn")
    if victim:room() == engine:room() then
        engine:engage(victim)
    elseif victim:kind() == "monster" then
        engine:lure(victim)
    end
end)

on.timer("drawn", function(event)
    local engine = event.self
    local _, victim = engine:effect_power("siphoning")
    engine:remove_effect("siphoning")
    local is_unbroken = engine:remove_effect("channelling")
    if
        is_unbroken
        and victim
        and victim:is_alive()
        and not kit.is_hero(victim)
        and (engine:distance(victim) or math.huge) <= tune.reach
        and engine:may_harm(victim)
    then
        engine:tally("draw|draws all the life from {target}", victim)
        engine:restore("hp", victim:harm(victim:figure("hp") + 1, { by = engine, resist = "pure" }))
    else
        engine:tally("lose|loses its hold, and the siphon comes up empty")
    end
end)
