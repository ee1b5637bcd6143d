--!strict
-- The hero among traps: springing them, being held, and asking what they are.
--
-- `hero.trapped` is how many more tries it takes to get free, and `hero.is_over_trap` is set while floating over one.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/features/trap_kinds")
local run = require("scripts/run")
local sight = require("scripts/sight")
local springs = require("scripts/features/springs")
local words = require("base:library/words")

local traps = {}

function traps.spring(trap: any)
    trap.known = true
    springs[trap.kind](trap, kinds[trap.kind])
end

local function tread()
    local hero = run.hero
    local trap = not hero.swallowed and not hero.fate and sight.trap_at(hero)
    hero.is_over_trap = nil
    if not trap then
        return
    end
    local is = kinds[trap.kind].is
    if is.floor and body.has("levitation") then
        hero.is_over_trap, trap.known = true, true
        run.say(`You float over {words.a(trap.kind)}.`)
    elseif trap.known and not is.sure and dice.one_in(tables.trapping.escape_one_in) then
        run.say(`You slip past {words.a(trap.kind)}.`)
    else
        traps.spring(trap)
    end
end

local function plug(spot: Spot)
    local trap = sight.trap_at(spot)
    local boulder = trap
        and (kinds[trap.kind].is.pit or trap.kind == "trapdoor")
        and items.find_at(spot, "boulder")
    if boulder then
        items.lift(boulder)
        items.take(run.level.traps, trap)
        run.say(`The boulder drops, and plugs {words.a(trap.kind)}.`)
    end
end

hooks.add("moved", function(from: Spot)
    local hero = run.hero
    -- A teleport that goes nowhere must not set its own trap off again.
    if from.x ~= hero.x or from.y ~= hero.y then
        plug({ x = 2 * hero.x - from.x, y = 2 * hero.y - from.y })
        tread()
    end
end)

hooks.add("before_step", function(): boolean?
    local hero = run.hero
    local trap = hero.trapped and sight.trap_at(hero)
    if not trap then
        hero.trapped = nil
        return nil
    end
    local is_pit = kinds[trap.kind].is.pit
    hero.trapped = if hero.trapped > 1 then hero.trapped - 1 else nil
    run.spend()
    if hero.trapped then
        run.say(`You {if is_pit then "scrabble at the side of" else "strain against"} the {trap.kind}.`)
    else
        run.say(`You {if is_pit then "climb out of" else "pull free of"} the {trap.kind}.`)
    end
    return true
end)

hooks.add("each_turn", function()
    local hero = run.hero
    if hero.is_over_trap and not body.has("levitation") then
        tread()
    elseif hero.trapped and body.has("levitation") then
        local trap = sight.trap_at(hero)
        if trap and kinds[trap.kind].is.pit then
            hero.trapped, hero.is_over_trap = nil, true
            run.say(`You rise out of the {trap.kind}.`)
        end
    end
end)

hooks.add("looked_here", function()
    local trap = sight.trap_at(run.hero)
    if trap and trap.known then
        run.say(`There is {words.a(trap.kind)} here.`)
    end
end)

function ask.answers.which_trap(way: Spot)
    local trap = sight.trap_at({ x = run.hero.x + way.x, y = run.hero.y + way.y })
    run.note(if trap and trap.known then `That is {words.a(trap.kind)}.` else "You know of no trap there.")
end

return traps
