--!strict
-- What monsters take from the hero, and what they leave.

local beast = require("scripts/beasts/beast")
local dice = require("base:library/dice")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local wonders = require("scripts/wonders")

local TRICKS = tables.beast_tricks

local function make_off(monster: any, loot: any)
    monsters.tell(monster, `snatches {naming.full(loot)}, and is gone!`)
    table.insert(monster.items, loot)
    monster.fleeing = dice.roll(TRICKS.flight)
    wonders.teleport_monster(monster)
end

beast.on("leprechaun", "hit", function(monster: any)
    local purse = run.hero.gold
    if purse > 0 then
        local taken = if purse < TRICKS.gold.all_under
            then purse
            else dice.d(math.min(purse, TRICKS.gold.most))
        run.hero.gold -= taken
        make_off(monster, items.plain("gold piece", taken))
    end
end)

-- Not what is chained on, under a cloak, or still a shop's.
local function is_loose(item: any): boolean
    return item.kind ~= "heavy iron ball"
        and not item.price
        and not (item.used == "worn" and items.kind(item).slot == "suit" and pack.worn("cloak"))
end

beast.on("nymph", "attack", function(monster: any): boolean
    local loose = pack.all(is_loose)
    if #loose > 0 then
        make_off(monster, pack.take(dice.pick(loose)))
    else
        monsters.tell(monster, "finds nothing to take, and is gone.")
        wonders.teleport_monster(monster)
    end
    return true
end)

for name, kind in { ["long worm"] = "worm tooth", minotaur = "wand of digging" } :: { [string]: string } do
    beast.on(name, "died", function(monster: any)
        if not monster.is_chameleon then
            table.insert(monster.items, items.plain(kind))
        end
    end)
end

return true
