--!strict
-- How monsters are found in the wild: in groups, in hiding, or as a hydra. One that is summoned comes plain and alone.

local beast = require("scripts/beasts/beast")
local body = require("scripts/body")
local combat = require("scripts/combat")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")
local scenes = require("scripts/staging")

local TRICKS = tables.beast_tricks

local function when_wild(name: string, act: (any) -> ())
    beast.on(name, "made", function(monster: any, by_chance: boolean?)
        if beast.is_wild(monster, by_chance) then
            act(monster)
        end
    end)
end

for _, name in { "orc", "killer bee", "soldier" } do
    when_wild(name, function(monster)
        if not monster.alone and (monster.staged_wild or not run.level.is_staged) then
            for _ = 1, dice.roll(TRICKS.group) do
                monsters.make(name, monster, { alone = true, asleep = monster.asleep })
            end
        end
    end)
end

when_wild("dragon", function(monster)
    if
        not run.hero.wiped_out[kinds.monsters.hydra.glyph] and dice.one_in(tables.beast_bites.hydra.one_in)
    then
        monsters.shape(monster, "hydra")
    end
end)

when_wild("mimic", function(monster)
    monster.disguise = monster.disguise or dice.weighted(tables.classes).glyph
end)

-- One that lies in wait is not asleep, so stealth is no help.
for _, name in { "piercer", "lurker above", "trapper" } do
    when_wild(name, function(monster)
        monster.hidden, monster.asleep = true, nil
    end)
    beast.on(name, "turn", function(monster: any): boolean
        return monster.hidden == true and not minds.is_beside(monster, run.hero)
    end)
end

beast.on("piercer", "turn", function(monster: any): boolean
    if not monster.hidden then
        return false
    end
    monster.hidden = nil
    monsters.tell(monster, "drops from the roof!")
    if pack.worn("helmet") then
        run.say("Your helmet turns it aside.")
    elseif combat.lands(monster) then
        body.hurt(dice.roll(TRICKS.piercer), monsters.a(monster))
    else
        run.say("You jump clear.")
    end
    return true
end)

local function has_cover(monster: any): boolean
    return #items.at(monster) > 0
end

-- Only a new level has something lying ready to hide under.
when_wild("snake", function(monster)
    if run.hero.x < 0 or monster.staged_wild then
        items.put(items.random(), monster)
    end
    monster.hidden = has_cover(monster) or nil
end)

beast.on("snake", "turn", function(monster: any): boolean
    return monster.hidden == true
        and not minds.is_beside(monster, run.hero)
        and not dice.one_in(TRICKS.snake_stirs_one_in)
end)

hooks.add("monster_stepped", function(monster: any)
    if monster.hidden or monster.kind == "snake" then
        monster.hidden = monster.kind == "snake" and beast.is_potent(monster) and has_cover(monster) or nil
    end
end)

-- `stage wild orc` is one as the dungeon would make it, and `stage wild` any that suits the depth.
function scenes.wild(text, spot)
    if text == "" then
        return monsters.make(nil, spot)
    end
    return kinds.monsters[text] and monsters.make(text, spot, { staged_wild = true })
end

-- `stage resist 8 at 1 0` tries magic of that power on a monster, to no effect.
function scenes.resist(text, spot)
    local monster, power = monsters.at(spot.x, spot.y), tonumber(text)
    if monster and power then
        run.note(if monsters.resists(monster, power) then "It resists." else "It gives way.")
    end
    return monster and power
end

return true
