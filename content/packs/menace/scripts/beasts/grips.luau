--!strict
-- Monsters that hold or swallow the hero.
--
-- `hero.held_by` and `hero.swallowed` are a monster's id. A swallowed hero keeps their spot, with the monster beside
-- it, and `digested` counts its turns.

local beast = require("scripts/beasts/beast")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local GRIPS = tables.beast_grips
local GULLETS: { [string]: any } = {}
for _, row in tables.beast_gullets do
    GULLETS[row.name] = row
end

local function can_keep(monster: any): boolean
    return monster ~= nil
        and beast.is_potent(monster)
        and not monster.peaceful
        and tiles.distance(monster, run.hero) <= 1
end

local function release()
    local hero = run.hero
    run.say(if hero.swallowed then "You tumble out into the open." else "You are free.")
    hero.held_by, hero.swallowed = nil, nil
    sight.look()
end

-- Much can happen to a captor, so the grip is checked and never trusted.
local function check_grip()
    local hero = run.hero
    if hero.swallowed then
        local monster = monsters.with_id(hero.swallowed)
        if not (can_keep(monster) and GULLETS[monster.kind]) then
            release()
        end
    elseif hero.held_by then
        local monster = monsters.with_id(hero.held_by)
        if not can_keep(monster) or monster.fleeing or monster.asleep or monster.frozen then
            release()
        end
    end
end

hooks.add("each_turn", check_grip)
hooks.add("killed", check_grip)

hooks.add("shape_changed", function(monster: any)
    if run.hero.held_by == monster.id or run.hero.swallowed == monster.id then
        release()
    end
end)

hooks.add("before_step", function(): boolean
    check_grip()
    local captor = run.hero.held_by and monsters.with_id(run.hero.held_by)
    if captor then
        run.say(`You strain, but {monsters.the(captor)} will not let go.`)
        run.spend()
    end
    return captor ~= nil or run.hero.swallowed ~= nil
end)

-- Says whether it took hold.
local function hold(monster: any, deed: string): boolean
    if run.hero.held_by or run.hero.swallowed then
        return false
    end
    run.hero.held_by = monster.id
    monsters.tell(monster, deed)
    return true
end

local function stick(monster: any)
    hold(monster, "sticks to you!")
end

beast.on("violet fungus", "hit", stick)
beast.on("mimic", "hit", stick)
beast.on("mimic", "unmasked", stick)

local function crush(monster: any)
    body.hurt(dice.roll(GRIPS.owlbear.damage), monsters.a(monster))
end

beast.on("owlbear", "attack", function(monster: any)
    if run.hero.held_by == monster.id then
        monsters.tell(monster, "hugs you tighter!")
        crush(monster)
    end
end)

beast.on("owlbear", "hit", function(monster: any, landed: { boolean })
    if landed[2] and landed[3] and dice.one_in(GRIPS.owlbear.one_in) and hold(monster, "hugs you!") then
        crush(monster)
    end
end)

beast.on("giant eel", "hit", function(monster: any)
    if run.hero.held_by == monster.id and run.level.grid:get(monster.x, monster.y) == "}" then
        monsters.tell(monster, "drags you under the water.")
        body.kill(`drowned by {monsters.a(monster)}`)
    elseif dice.one_in(GRIPS.eel_one_in) then
        hold(monster, "coils round you!")
    end
end)

local function swallow(monster: any)
    monsters.tell(monster, "swallows you whole!")
    run.hero.held_by, run.hero.swallowed, monster.digested = nil, monster.id, 0
    sight.look()
end

local function engulf(monster: any): boolean
    if combat.lands(monster) then
        swallow(monster)
    else
        monsters.tell(monster, "billows at you, and misses.")
    end
    return true
end

beast.on("lurker above", "attack", engulf)
beast.on("trapper", "attack", engulf)

beast.on("purple worm", "hit", function(monster: any, landed: { boolean })
    if landed[1] and dice.one_in(GRIPS.worm_one_in) then
        swallow(monster)
    end
end)

local function digest(monster: any)
    local gullet = GULLETS[monster.kind]
    monster.digested = (monster.digested or 0) + 1
    if monster.digested >= gullet.turns then
        run.say("Your air runs out.")
        body.kill(`digested by {monsters.a(monster)}`)
    else
        run.say(
            if monster.digested == gullet.turns - 1
                then "You are squeezed, and have one breath left!"
                else "You are squeezed in the dark."
        )
        body.hurt(
            dice.roll(gullet.damage) + (if gullet.crushes then math.max(0, body.ac()) else 0),
            monsters.a(monster)
        )
    end
end

-- Nothing outside can reach a swallowed hero, so the rest wait.
hooks.add("monster_turn", function(monster: any, may_attack: boolean): boolean
    if not run.hero.swallowed then
        return false
    end
    check_grip()
    if run.hero.swallowed == monster.id and may_attack then
        digest(monster)
    end
    return run.hero.swallowed ~= nil and not monster.tame
end)

return true
