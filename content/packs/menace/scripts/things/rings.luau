--!strict
-- The rings that act by themselves. The rest are traits, which are read where they matter.

local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
local naming = require("scripts/naming")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local POWERS = tables.ring_powers

local function give_away(ring: string)
    if run.hero.grants[ring] then
        naming.learn(`ring of {ring}`, true)
    end
end

-- It speaks only when the danger grows. `hero.warned` is the last glow.
local function warn()
    local hero, worst, glow = run.hero, -1, 0
    for _, monster in run.level.monsters do
        if
            not (monster.peaceful or monster.tame)
            and tiles.distance(monster, hero) <= POWERS.warning_reach
        then
            worst = math.max(worst, monster.level)
        end
    end
    for place, row in POWERS.glows do
        glow = if worst >= row.from then place else glow
    end
    if glow > (hero.warned or 0) then
        run.say(`Your ring {if body.is_blind() then "throbs" else "glows"} {POWERS.glows[glow].name}.`)
        give_away("warning")
    end
    hero.warned = glow
end

hooks.add("each_turn", function()
    local hero = run.hero
    if hero.depth >= tables.dungeon.hell_depth and not body.has("fire resistance") then
        run.say("Nothing keeps off the heat any more.")
        body.kill("burned up in Hell")
    end
    if body.has("searching") and not hero.helpless then
        moving.search()
    end
    if body.has("warning") then
        warn()
    end
    if hero.asking or hero.fate then
        return
    elseif body.has("teleportation") and dice.one_in(POWERS.teleport_one_in) then
        give_away("teleportation")
        wonders.teleport()
    elseif body.has("polymorph") and dice.one_in(POWERS.polymorph_one_in) then
        give_away("polymorph")
        hooks.fire("polymorph_self")
    end
end)

hooks.add("monster_turn", function(monster: any, may_attack: boolean): boolean
    if not (run.hero.grants.conflict and may_attack and run.level.grid:sees(monster.x, monster.y)) then
        return false
    end
    for _, way in tiles.WAYS do
        local other = monsters.at(monster.x + way.x, monster.y + way.y)
        if other and minds.is_beside(monster, other) and #monsters.kind(monster).attacks > 0 then
            combat.brawl(monster, other)
            return true
        end
    end
    return false
end)

-- A ring whose effect is plain is known at once.
hooks.add("equipped", function(item: any)
    local name = item.used == "worn" and items.kind(item).class == "ring" and items.kind(item).name
    if name == "levitation" then
        run.hero.is_lifted = true
        run.say("Your feet leave the floor.")
        give_away(name)
    elseif (name == "protection" or name == "gain strength") and item.plus ~= 0 then
        item.known = true
        give_away(name)
    end
end)

-- `is_lifted` tells a ring that was worn from one that was only wielded.
hooks.add("unequipped", function(item: any)
    if item.kind == "ring of levitation" and run.hero.is_lifted and not body.has("levitation") then
        run.hero.is_lifted = nil
        run.say("You drift down to the floor.")
    end
end)

return true
