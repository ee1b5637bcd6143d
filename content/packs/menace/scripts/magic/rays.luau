--!strict
-- Rays, which pass through what they hit and bounce off walls. Returns their rows by name.
--
-- `hero.ray` has the `marks` of the last one, which are drawn for the command that it was `on`.

local aiming = require("scripts/things/aiming")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local magic = require("scripts/magic/magic")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local ZAPPING, RAY = tables.zapping, tables.zapping.ray

local function is_hit(ac: number): boolean
    return dice.d(tables.combat.die) < RAY.aim + ac
end

local function strike_monster(ray: any, monster: any, use: any)
    run.say(`The {ray.noun} hits {monsters.the(monster)}.`)
    if table.find(ray.immune, monster.kind) then
        monsters.show(monster, "is not harmed.")
    elseif ray.name == "sleep" then
        if not magic.is_resisted(monster, use) then
            monster.frozen = math.max(monster.frozen or 0, dice.roll(ZAPPING.sleep))
            monsters.show(monster, "falls asleep.")
        end
    elseif ray.name == "death" then
        if not magic.is_resisted(monster, use) then
            combat.kill(monster, true)
        end
    else
        local damage = dice.roll(ray.damage) + (if table.find(ray.bane, monster.kind) then RAY.bane else 0)
        combat.harm(monster, magic.damage_to(monster, damage, use), true)
    end
    if not monster.dead then
        combat.rouse(monster)
    end
end

local function strike_hero(ray: any)
    local form = run.hero.form
    run.say(`The {ray.noun} hits you!`)
    if body.has(ray.trait) or (form and table.find(ray.immune, form.kind)) then
        run.say("It does you no harm.")
    elseif ray.name == "sleep" then
        body.disable(dice.roll(ZAPPING.sleep), "You wake up.")
    elseif ray.name == "death" then
        body.kill("killed by their own death ray")
    else
        body.hurt(dice.roll(ray.damage), `their own {ray.noun}`)
    end
end

local function is_open(x: number, y: number): boolean
    return tiles.is(run.level.grid:get(x, y), tiles.FLOWN)
end

-- On a slant it glances along whichever side is open, and otherwise it comes straight back.
local function bounce(wall: Spot, way: Spot): Spot
    local ways = {}
    if way.x ~= 0 and way.y ~= 0 then
        if is_open(wall.x + way.x, wall.y - way.y) and is_open(wall.x, wall.y - way.y) then
            table.insert(ways, { x = way.x, y = 0 - way.y })
        end
        if is_open(wall.x - way.x, wall.y + way.y) and is_open(wall.x - way.x, wall.y) then
            table.insert(ways, { x = 0 - way.x, y = way.y })
        end
    end
    return if #ways > 0 then dice.pick(ways) else { x = 0 - way.x, y = 0 - way.y }
end

-- Returns how much of its reach is lost on this spot.
local function cross(ray: any, spot: Spot, use: any): number
    local grid, monster = run.level.grid, monsters.at(spot.x, spot.y)
    if monster then
        if is_hit(monsters.kind(monster).ac) then
            strike_monster(ray, monster, use)
            return RAY.per_hit
        elseif monsters.is_seen(monster) then
            run.say(`The {ray.noun} misses {monsters.the(monster)}.`)
        end
    elseif tiles.distance(spot, run.hero) == 0 then
        if is_hit(body.ac()) then
            strike_hero(ray)
            return RAY.per_hit
        end
        run.say(`The {ray.noun} whistles past you.`)
    elseif ray.name == "fire" and grid:get(spot.x, spot.y) == "}" then
        grid:set(spot.x, spot.y, ".")
        run.say("A pool boils away.")
        return RAY.per_pool
    end
    return 0
end

local function glyph_for(way: Spot): string
    return if way.y == 0 then "-" elseif way.x == 0 then "|" elseif way.x == way.y then "\\" else "/"
end

local function fly(ray: any, use: any)
    local hero, way, left, marks = run.hero, use.way, dice.roll(RAY.reach), {}
    local spot, has_bounced = { x = hero.x, y = hero.y }, false
    run.say(`{words.capital(words.a(ray.noun))} streaks out.`)
    while left > 0 and not hero.fate do
        spot = { x = spot.x + way.x, y = spot.y + way.y }
        left -= 1
        if is_open(spot.x, spot.y) then
            if run.level.grid:sees(spot.x, spot.y) then
                table.insert(marks, { x = spot.x, y = spot.y, glyph = glyph_for(way), style = ray.style })
            end
            left -= cross(ray, spot, use)
        elseif left > 0 then
            if not has_bounced then
                run.say("It bounces!")
            end
            way, has_bounced = bounce(spot, way), true
        end
    end
    hero.ray = { on = hero.commands, marks = marks }
end

local rays: { [string]: any } = {}

for _, ray in tables.rays do
    rays[ray.name] = ray
    magic.effects[`wand of {ray.name}`] = function(use)
        local swallower = monsters.with_id(run.hero.swallowed)
        if aiming.is_here(use.way) and not use.way.z then
            strike_hero(ray)
        elseif swallower then
            strike_monster(ray, swallower, use)
        elseif use.way.z then
            run.say(`The {ray.noun} splashes against the {if use.way.z > 0 then "floor" else "ceiling"}.`)
        else
            fly(ray, use)
        end
        return true
    end
end

hooks.add("drawing", function(marks: { Mark })
    local ray = run.hero.ray
    if ray and ray.on == run.hero.commands then
        table.move(ray.marks, 1, #ray.marks, #marks + 1, marks)
    else
        run.hero.ray = nil
    end
end)

return rays
