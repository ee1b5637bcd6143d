--!strict
-- Which foes a watch brings, and how strong they are.

local dice = require("base:library/dice")
local night = require("scripts/night")
local week = require("scripts/week")

-- From this watch on, every striker has a meddler with it.
local ALL_PAIRS = 7

local waves = {}

function waves.plan(watch: number): { { string } }
    local strikers, meddlers = dice.shuffled(tables.foes.strikers), dice.shuffled(tables.foes.meddlers)
    local pair = { strikers[1], meddlers[1] }
    if watch % tables.night.great_every == 0 then
        local great = tables.foes.great
        return { pair, { great[(watch // tables.night.great_every - 1) % #great + 1] } }
    elseif watch >= ALL_PAIRS then
        return { pair, { strikers[2], meddlers[2] } }
    end
    return { { strikers[2] }, { meddlers[2] }, pair, { strikers[3] } }
end

local function strengthen(foe: Thing, state: night.Night)
    local figures, earlier, others = tables.night, state.watch - 1, state.watchers - 1
    local hardiness = (1 + earlier * figures.hardier / 100) * (1 + others * figures.hardier_a_watcher / 100)
    local ferocity = (1 + figures.fiercer_grows / 100) ^ earlier
        * (1 + others * figures.fiercer_a_watcher / 100)
    foe:give_effect("hardy", { power = math.round(foe:figure("max_hp") * (hardiness - 1)) })
    foe:give_effect("fierce", { power = math.round(foe:figure("wc") * (ferocity - 1)) })
    for _, condition in week.conditions(state.week) do
        if condition.foes then
            foe:give_effect(condition.foes)
        end
    end
    foe:heal(foe:figure("max_hp"))
end

function waves.send(room: Thing, state: night.Night)
    local watchers = night.watchers(room)
    local wave: { string } = table.remove(state.waves, 1) or {}
    for _, kind in wave do
        room:tell((tables.heralds :: any)[kind])
        local foe = room:spawn(kind)
        strengthen(foe, state)
        if #watchers > 0 then
            foe:engage(dice.pick(watchers))
        end
        for _, watcher in watchers do
            watcher:engage(foe)
        end
    end
end

return waves
