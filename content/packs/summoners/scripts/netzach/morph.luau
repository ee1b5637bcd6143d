--!strict

local kit = require("scripts/kit")
local swarm = require("scripts/netzach/swarm")

-- With no words, it is the shape that was last ordered.
local function shape_called(owner: Thing, words: string): string?
    local start = if words == "" then owner:get("wispling_shape", "") else words:lower():gsub("s$", "")
    for _, shape in tune.shapes do
        if shape:sub(1, #start) == start then
            return shape
        end
    end
    return nil
end

on.prepare(function(cast)
    if cast.unbidden and not cast.caster:opponent() then
        return "It is saving itself for a fight."
    end
    return if shape_called(kit.master(cast.caster), cast.text)
        then nil
        else `A wispling has these shapes: {table.concat(tune.shapes, ", ")}.`
end)

on.cast(function(cast)
    local owner, room = kit.master(cast.caster), cast.caster:room()
    local shape = assert(shape_called(owner, cast.text))
    local plan = swarm.plan(shape)
    local seconds = kit.scale(owner, plan.upgrade, plan.seconds)
        * kit.scale(owner, "infest_lore", tune.lifetime)
        / 100
    owner:set("wispling_shape", shape)
    -- The same words as the spell's deed, so that both go on one line.
    cast.caster:dismiss("change|changes shape")
    for _, morphed in swarm.add(owner, shape, { room = room, count = 1, seconds = seconds }) do
        morphed:set("morphed", true)
    end
end)
