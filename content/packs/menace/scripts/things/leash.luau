--!strict
-- The leash. `hero.leashed` is the id of the pet on the other end.

local aiming = require("scripts/things/aiming")
local ask = require("scripts/ask")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

function ask.answers.leash(way: Spot)
    local hero, _, monster = run.hero, aiming.along(way, 1)
    if not monster then
        run.say("There is no creature there.")
    elseif not monster.tame then
        run.spend()
        monsters.tell(monster, "will not stand for that.")
    else
        run.spend()
        hero.leashed = if hero.leashed == monster.id then nil else monster.id
        monsters.tell(monster, if hero.leashed then "is on the leash." else "is off the leash.")
    end
end

-- Nothing if it has died or gone wild, or the leash has been let go.
local function held_pet(): any
    local pet = monsters.with_id(run.hero.leashed)
    return if pet and pet.tame and pack.of_kind("leash") then pet else nil
end

hooks.add("each_turn", function()
    local hero = run.hero
    local pet = hero.leashed and held_pet()
    if hero.leashed and not pet then
        hero.leashed = nil
        run.say("The leash goes slack.")
    elseif pet and tiles.distance(pet, hero) > tables.tool_uses.leash_length then
        local spot = monsters.free_spot(hero)
        if spot then
            pet.trapped = nil
            monsters.move(pet, spot.x, spot.y)
        end
    end
end)

hooks.add("leaving_level", function(companions: { any })
    local pet = run.hero.leashed and held_pet()
    if pet then
        monsters.remove(pet)
        table.insert(companions, pet)
    end
end)

return function(_: any)
    ask.direction("leash")
end
