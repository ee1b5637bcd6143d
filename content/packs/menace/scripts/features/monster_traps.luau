--!strict
-- What traps do to monsters. A trap that is not here does nothing to them.
--
-- `hero.fallen` lists each `monster` that has gone down a trapdoor, until the hero comes to its `depth`.

local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local kinds = require("scripts/features/trap_kinds")
local laying = require("scripts/features/laying")
local monster_kinds = require("scripts/kinds").monsters
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local wonders = require("scripts/wonders")
local words = require("base:library/words")

local TRAPPING = tables.trapping

local springs: { [string]: (monster: any, trap: any, kind: any) -> () } = {}

-- Seeing it happen shows the hero the trap.
local function show(monster: any, trap: any, deed: string)
    if monsters.is_seen(monster) then
        trap.known = true
        monsters.tell(monster, deed)
    end
end

-- Shopkeepers, guards and the great ones have parts to play on their own level, in their own shape.
local function is_needed(monster: any): boolean
    local kind = monsters.kind(monster)
    return kind.is.unique or kind.glyph == "@"
end

local function hold(monster: any, trap: any, kind: any)
    show(monster, trap, `is caught in {words.a(trap.kind)}.`)
    monster.frozen = dice.roll(kind.turns)
    combat.harm(monster, dice.roll(kind.damage), false)
end

for _, name in { "bear trap", "pit", "spiked pit", "sleeping gas trap" } do
    springs[name] = hold
end

function springs.web(monster, trap, kind)
    if monster.kind ~= "giant spider" then
        hold(monster, trap, kind)
    end
end

for missile, aim in TRAPPING.aim :: any do
    springs[`{missile} trap`] = function(monster, trap, kind)
        local hits = monsters.kind(monster).ac + aim > dice.d(tables.combat.die)
        show(monster, trap, `is {if hits then "struck" else "just missed"} by {words.a(missile)}.`)
        if hits then
            combat.harm(monster, dice.roll(kind.damage), false)
        end
    end
end

function springs.trapdoor(monster, trap)
    local fallen = run.hero.fallen or {}
    if laying.has_level_below() and not is_needed(monster) and #fallen < TRAPPING.most_fallen then
        show(monster, trap, "drops through a trapdoor.")
        monsters.remove(monster)
        table.insert(fallen, { depth = run.level.depth + 1, monster = monster })
        run.hero.fallen = fallen
    end
end

springs["teleportation trap"] = function(monster, trap)
    if monsters.kind(monster).glyph ~= "@" then
        show(monster, trap, "winks out of sight.")
        wonders.teleport_monster(monster)
    end
end

springs["level teleporter"] = springs["teleportation trap"]

springs["squeaky board"] = function(monster, trap)
    show(monster, trap, "treads on a squeaky board.")
end

springs["rust trap"] = function(monster, trap)
    show(monster, trap, "is drenched by a hidden spout.")
end

springs["polymorph trap"] = function(monster, trap)
    local name = monsters.random_kind()
    if
        not is_needed(monster)
        and not run.hero.wiped_out[monster_kinds[name].glyph]
        and not monsters.resists(monster, tables.combat.power.wand)
    then
        show(monster, trap, "ripples, and takes a new shape.")
        monsters.shape(monster, name)
        hooks.fire("shape_changed", monster)
    end
end

hooks.add("monster_stepped", function(monster: any)
    local trap = sight.trap_at(monster)
    if not trap or not springs[trap.kind] or monster.dead then
        return
    end
    local kind = kinds[trap.kind]
    -- A pet picks its way round what its owner has found.
    if not (kind.is.floor and monsters.kind(monster).is.flies) and not (monster.tame and trap.known) then
        springs[trap.kind](monster, trap, kind)
    end
end)

hooks.add("entered_level", function()
    local fallen = run.hero.fallen or {}
    for place = #fallen, 1, -1 do
        local monster = fallen[place].monster
        if fallen[place].depth == run.level.depth then
            table.remove(fallen, place)
            monsters.place(monster)
            wonders.clear_wiped_out()
        end
    end
end)

return true
