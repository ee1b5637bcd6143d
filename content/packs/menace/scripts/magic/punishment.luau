--!strict
-- The ball and chain. While `hero.punished` is set, each iron ball that is `chained` follows the hero.
--
-- Between levels the balls are in `hero.balls`.

local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local pack = require("scripts/pack")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local LENGTH = tables.readings.chain_length

local function chained_in(list: { any }): { any }
    local found = {}
    for _, item in list do
        if item.chained then
            table.insert(found, item)
        end
    end
    return found
end

-- As `dropped`, it is not picked up in passing.
local function lay(ball: any, spot: Spot)
    ball.dropped = true
    items.put(ball, spot)
end

magic.effects["scroll of punishment"] = function(use)
    if use.confused then
        run.say("You feel that you have got away with something.")
        return false
    end
    run.say(`{if run.hero.punished then "Another" else "An"} iron ball is chained to your ankle!`)
    local ball = items.plain("heavy iron ball")
    ball.chained, run.hero.punished = true, true
    lay(ball, run.hero)
    return true
end

-- Neither a monster nor a box can keep one.
local function reclaim()
    local function take_from(holders: { any }, field: string)
        for _, holder in holders do
            for _, ball in chained_in(holder[field] or {}) do
                lay(items.take(holder[field], ball), run.hero)
                run.say("The chain jerks the iron ball back to your feet.")
                pack.refit()
            end
        end
    end
    take_from(run.level.monsters, "items")
    take_from(run.hero.pack, "contents")
    take_from(run.level.items, "contents")
end

-- Brings those that are too far off to a spot, and counts them.
local function haul_to(spot: Spot): number
    local hauled = 0
    for _, ball in chained_in(run.level.items) do
        if tiles.distance(ball, run.hero) > LENGTH then
            lay(items.lift(ball), spot)
            hauled += 1
        end
    end
    return hauled
end

-- Each haul costs a turn.
hooks.add("moved", function(from: Spot)
    if run.hero.punished and tiles.distance(from, run.hero) == 1 then
        run.spend(haul_to(from))
    end
end)

hooks.add("each_turn", function()
    if run.hero.punished then
        reclaim()
        if haul_to(run.hero) > 0 then
            run.say("The chain snaps taut, and the iron ball thuds down beside you.")
        end
    end
end)

hooks.add("leaving_level", function()
    if run.hero.punished then
        reclaim()
        run.hero.balls = chained_in(run.level.items)
        for _, ball in run.hero.balls do
            items.lift(ball)
        end
    end
end)

hooks.add("entered_level", function()
    local balls: { any } = run.hero.balls or {}
    run.hero.balls = nil
    for _, ball in balls do
        lay(ball, run.hero)
    end
end)

hooks.add("pardoned", function(): boolean
    if not run.hero.punished then
        return false
    end
    for _, list in { run.level.items, run.hero.pack } do
        for _, ball in chained_in(list) do
            ball.chained = nil
        end
    end
    run.hero.punished = nil
    run.say("The chain drops from your ankle.")
    return true
end)

return true
